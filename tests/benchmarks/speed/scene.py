"""What a feature is measured in: a scratch vault, its host, a scripted cloud model and the browser."""

import base64
import subprocess
import time
from contextlib import ExitStack
from functools import cached_property

from native_host.harness.agent_model import AgentModel
from native_host.harness.wire import Host
from native_host.protocol.methods.backup import PIECE_BYTES
from native_host.setup.registration import host_program
from native_host.vault.store import Vault

ANSWER = "Noted."
_MOST_RUNS, _ENOUGH_SECONDS = 15, 0.7
_FEWEST_RUNS, _TOO_LONG_SECONDS = 3, 3


class TimedModel(AgentModel):
    def reply_to(self, request):
        self.received = time.perf_counter()
        return super().reply_to(request)


class Feature(ExitStack):
    """One feature at one size. Each of `wire`, `command`, `sidebar` and `peer` yields labels with their samples."""

    usual: int
    unit: str
    targets = {}
    """Milliseconds at ten times the usual size, by label and interface."""
    context = 128_000

    def __init__(self, size, home, inputs, browser=None, peers=None):
        super().__init__()
        self.size, self.home, self.inputs, self.browser, self.peers = size, home, inputs, browser, peers
        self.program = host_program()

    def prepare(self):
        """Whatever all the interfaces need, which is not timed."""
        self.model = self.enter_context(TimedModel())
        self.model.answer = ANSWER
        self.host = self.enter_context(self.new_host())
        # With no passphrase the keyring holds the key, so that a command or a new host opens the vault unasked.
        self.host.call("vault.create")
        self.provider = self.model.connect(self.host, context=self.context)

    @cached_property
    def vault(self):
        vault = Vault(self.home)
        vault.ensure_open()
        return vault

    def new_host(self, home=None):
        return Host(home or self.home, [self.program])

    def call(self, method, /, **params):
        return seconds(self.host.call, method, **params)

    def run(self, *words, home=None, accepted=(0,)):
        """The time of a whole command, from the start of its process."""
        command = ["env", f"SIDEKEEP_HOME={home or self.home}", self.program.with_name("sidekeep"), *words]
        began = time.perf_counter()
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        assert done.returncode in accepted, done.stderr
        return time.perf_counter() - began

    def saved(self, name, data):
        (path := self.home.with_name(name)).write_bytes(data)
        return path


def seconds(act, /, *args, **kwargs):
    began = time.perf_counter()
    act(*args, **kwargs)
    return time.perf_counter() - began


def sample(measure):
    """Many runs of what is quick, three of what is slow, and one of what takes seconds."""
    samples, began = [], time.perf_counter()
    while len(samples) < _MOST_RUNS:
        samples.append(measure())
        if time.perf_counter() - began > (_TOO_LONG_SECONDS if len(samples) < _FEWEST_RUNS else _ENOUGH_SECONDS):
            break
    return samples


def pieces(data):
    for offset in range(0, len(data), PIECE_BYTES):
        yield {"offset": offset, "data": base64.b64encode(data[offset : offset + PIECE_BYTES]).decode()}
