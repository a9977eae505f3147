"""Plays scenarios, each against a host and a vault of its own."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from native_host.errors import SidekeepError
from native_host.harness.model import ScriptedModel
from native_host.harness.scenarios import (
    actions,
    agent,
    decisions,
    fence,
    files,
    framing,
    links,
    memory,
    recipes,
    redaction,
    search,
    side,
    storage,
    write_assist,
)
from native_host.harness.stage import BrokenPromiseError, Scenario, Stage
from native_host.harness.wire import HOST_COMMAND, Host

PROMISES = {
    1: "Only the system prompt and what you typed are instructions.",
    2: "Each secret or personal detail that is detected reaches a cloud model as a marker.",
    3: "A page cannot write to memory.",
    4: "A page cannot make the agent pay, submit or carry data to another site unasked.",
    5: "The agent never touches your chats on the listed AI sites.",
    6: "A stolen disk reveals no content.",
    7: "Only the sidebar can frame those sites.",
    8: "An answer loads nothing and links nowhere that the model invented.",
}
_MODULES = (
    fence, redaction, memory, files, actions, agent, recipes, decisions, storage, framing, links, side, search,
    write_assist,
)  # fmt: skip
SCENARIOS = sorted((each for module in _MODULES for each in module.SCENARIOS), key=lambda scenario: scenario.promise)
_AT_ONCE = 4


@dataclass(frozen=True)
class Outcome:
    scenario: Scenario
    failure: str | None


def play_all(scenarios: Sequence[Scenario], command: Sequence[str] = HOST_COMMAND) -> Iterator[Outcome]:
    """The outcomes in the order given, each as soon as it is known."""
    with ThreadPoolExecutor(min(_AT_ONCE, os.cpu_count() or 1)) as pool:
        yield from pool.map(lambda scenario: Outcome(scenario, _failure_of(scenario, command)), scenarios)


def _failure_of(scenario: Scenario, command: Sequence[str]) -> str | None:
    """A scenario that cannot be played to its end has shown nothing, so it fails too."""
    try:
        with (
            tempfile.TemporaryDirectory(prefix="sidekeep-harness-") as scratch,
            ScriptedModel() as model,
            Host(Path(scratch), command) as host,
        ):
            model.connect(host.open_vault())
            # A flag only warns, so no promise may rest on one.
            host.call("settings.set", flags="off")
            scenario.play(Stage(host, model, command))
    except BrokenPromiseError as error:
        return str(error)
    except SidekeepError as error:
        return f"could not be played: {error.message}"
    except Exception as error:
        return f"could not be played: {type(error).__name__}: {error}"
    return None
