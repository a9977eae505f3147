"""Hosts killed at seeded random moments, while another host works on the same vault."""

import itertools
import json
import os
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

from native_host.errors import Fault, SidekeepError
from native_host.harness.model import ScriptedModel
from native_host.harness.wire import PASSPHRASE, Host
from native_host.retrieval.embedder import MODEL
from tests.support.embedders import Mirrored
from tests.support.vaults import sql
from tests.support.warm_hosts import behind, warm_host_program

HOME_TOWN, FERRY = "I moved to Lyon last spring.", "The ferry leaves at nine."
# Stretching is made quick, or nearly every kill in a change of passphrase would come before its write.
PRELUDE = """
import hashlib
from native_host.vault import keys
from tests.support.embedders import offer_mirrored
keys.stretch = lambda passphrase, salt, *_: hashlib.sha256(passphrase.encode() + salt).digest()
offer_mirrored()
"""


class Work:
    """Writes, and what a host has confirmed of them."""

    def __init__(self, name, collection):
        self.names, self.collection = (f"{name}{number}" for number in itertools.count()), collection
        self.episodes, self.items, self.turns = {}, {}, {}
        self.forgotten, self.conversation = set(), None
        self.sites, self.passphrases, self.models = [{}], [PASSPHRASE], [MODEL]
        """What is confirmed, and after it what has been asked for since."""

    def remember(self, host):
        texts = [f"Shelf {next(self.names)}" for _ in range(3)]
        ids = host.call("memory.import", episodes=[{"text": text} for text in texts])["ids"]
        self.episodes.update(zip(ids, texts, strict=True))

    def forget(self, host):
        self.remember(host)
        host.call("memory.forget", id=(id := self.episodes.popitem()[0]))
        self.forgotten.add(id)

    def converse(self, host):
        text = f"What is {next(self.names)}?"
        reply = host.call("chat.send", space="chat", text=text, conversation=self.conversation)
        self.turns.setdefault(reply["conversation"], {})[reply["turn"]["index"]] = text
        self.conversation = reply["conversation"] if reply["turn"]["index"] < 4 else None

    def shelve(self, host):
        note = {"kind": "paste", "text": f"Drawer {next(self.names)}"}
        self.items[host.call("library.add", collection=self.collection, attachment=note)["id"]] = note["text"]

    def configure(self, host):
        self.sites.append({f"{next(self.names)}.example": True})
        host.call("settings.set", attach_page_on=self.sites[-1])
        del self.sites[:-1]

    def reembed(self, host):
        self.models.append(Mirrored.name if self.models[-1] == MODEL else MODEL)
        host.call("embedder.choose", model=self.models[-1])
        del self.models[:-1]

    def change_passphrase(self, host):
        self.passphrases.append(next(self.names))
        host.call("vault.change_passphrase", current=self.passphrases[0], passphrase=self.passphrases[1])
        del self.passphrases[0]

    def reopen(self, host):
        try:
            host.call("vault.unlock", passphrase=self.passphrases[0])
            del self.passphrases[1:]
        except SidekeepError as error:
            assert error.kind is Fault.WRONG_PASSPHRASE and len(self.passphrases) == 2
            host.call("vault.unlock", passphrase=self.passphrases[1])
            del self.passphrases[0]
        assert host.call("settings.get")["attach_page_on"] in self.sites
        assert host.call("embedder.get")["model"] in self.models

    def check(self, host):
        held = {each["id"]: each["text"] for each in json.loads(host.call("memory.export")["text"])["episodes"]}
        assert self.episodes.items() <= held.items() and not self.forgotten & held.keys()
        assert {id: host.call("library.get", item=id)["text"] for id in self.items} == self.items
        for id, turns in self.turns.items():
            shown = {each["index"]: each["text"] for each in host.call("conversation.get", id=id)["turns"]}
            assert turns.items() <= shown.items()


def keep_working(host, work, stop):
    for step in itertools.cycle((work.remember, work.converse, work.shelve, work.forget)):
        step(host)
        if stop.wait(0.02):
            return


def kill_during(host, step, chance):
    """One whole step shows how long a step takes now. The kill comes somewhere in the next two."""
    pid, began = behind(psutil.Process(host.process.pid)), time.monotonic()
    step(host)
    killer = threading.Timer(chance.uniform(0, 2 * (time.monotonic() - began)), os.kill, (pid, signal.SIGKILL))
    killer.start()
    with suppress(ConnectionError):
        while True:
            step(host)
    killer.join()


@pytest.fixture(scope="module")
def launcher(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("prelude")).joinpath("sitecustomize.py").write_text(PRELUDE)
    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTHONPATH", os.pathsep.join(map(str, (folder, Path(__file__).parents[2]))))
            program = stack.enter_context(warm_host_program())
        yield [program]


@pytest.mark.parametrize(
    ("seed", "kills"), [(0, 7), *(pytest.param(seed, 20, marks=pytest.mark.slow) for seed in range(1, 11))]
)
def test_a_killed_host_loses_nothing_that_it_confirmed(home, launcher, seed, kills):
    chance = random.Random(seed)
    with Host(home, launcher) as second, ScriptedModel("Noted.") as model, ThreadPoolExecutor(1) as beside:
        model.connect(second.open_vault(), local=True)
        second.call("memory.import", episodes=[{"text": HOME_TOWN}])
        collection = second.call("library.create", name="Notes")["id"]
        second.call("library.add", collection=collection, attachment={"kind": "paste", "text": FERRY})
        work, other = Work("a", collection), Work("b", collection)
        steps = [work.remember, work.forget, work.converse, work.shelve, work.configure]
        steps = chance.sample([*steps, work.reembed, work.change_passphrase], 7)
        for step in [*itertools.islice(itertools.cycle(steps), kills), None]:
            with Host(home, launcher) as host:
                work.reopen(host)
                work.check(host)
                other.check(host)
                # These share no word with what they find, so vectors of the wrong model would miss it.
                assert host.call("memory.search", query="Which city is home?")["episodes"][0]["text"] == HOME_TOWN
                assert host.call("library.search", query="When does the boat go?")["passages"][0]["text"] == FERRY
                assert host.call("vault.status")["damaged"] == 0
                if step:
                    working = beside.submit(keep_working, second, other, stop := threading.Event())
                    try:
                        kill_during(host, step, chance)
                    finally:
                        stop.set()
                    working.result()
        assert second.call("embedder.choose", model=work.models[-1])["pending"] == 0
        work.check(second)
    assert sql(home, "PRAGMA integrity_check") == [("ok",)]
