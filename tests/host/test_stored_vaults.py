"""Vaults that earlier releases wrote, with every kind of record, open whole. support/stored_vault.py makes one."""

import ast
import json
import shutil
import sqlite3
from contextlib import closing
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec
import pytest

from native_host.harness.model import ScriptedModel
from native_host.harness.wire import HOST_COMMAND, Host
from native_host.retrieval.embedder import MODEL
from native_host.vault.store import FILE_NAME
from tests.support.stored_vault import ADDRESS, stored_part
from tests.support.vaults import open_vault

ROOT = Path(__file__).parents[2]
FOLDERS = sorted((ROOT / "tests/fixtures/vaults").iterdir())


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def recorded(request, home):
    home.mkdir()
    shutil.copyfile(request.param / FILE_NAME, home / FILE_NAME)
    return json.loads((request.param / "readings.json").read_bytes())


@cache
def source_calls():
    """Each call, with the name of its module and that of the class or function around it."""
    return [
        (".".join(path.relative_to(ROOT).with_suffix("").parts), getattr(top, "name", ""), node)
        for path in (ROOT / "native_host").rglob("*.py")
        if b"ault" in (source := path.read_bytes())
        for top in ast.parse(source).body
        for node in ast.walk(top)
        if isinstance(node, ast.Call)
    ]


def evaluated(node, module, **more):
    return eval(ast.unparse(node), vars(import_module(module)) | more)


def kinds(node, module, owner):
    """All that an expression may name. `kind` in it is the second argument of the class that it stands in."""
    if isinstance(node, ast.IfExp):
        return kinds(node.body, module, owner) | kinds(node.orelse, module, owner)
    if not any(isinstance(each, ast.Name) and each.id == "kind" for each in ast.walk(node)):
        return {evaluated(node, module)}
    makers = [(call.args[1], *place) for *place, call in source_calls() if ast.unparse(call.func) == owner]
    assert makers, f"nothing says which tables {owner} uses"
    return {evaluated(node, module, kind=kind) for maker in makers for kind in kinds(*maker)}


@cache
def source_tables():
    """Each kind of record, with the types that it is read as."""
    tables = {}
    for module, owner, call in source_calls():
        if ast.unparse(call.func).endswith("vault.table"):
            for kind in kinds(call.args[0], module, owner):
                tables.setdefault(kind, []).append(evaluated(call.args[1], module))
    return tables


def as_far_as(old, new):
    """`new` without the fields that a later release has added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def holds(old, new):
    """Whether no stored value has gone. Order is left out, since a set has none."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list) and all(any(holds(each, other) for other in new) for each in old)
    return old == new


def test_every_table_of_the_source_is_in_a_stored_vault():
    stored = set()
    for folder in FOLDERS:
        with closing(sqlite3.connect(f"{(folder / FILE_NAME).as_uri()}?immutable=1", uri=True)) as connection:
            stored |= {kind for (kind,) in connection.execute("SELECT kind FROM records")}
    # A deposit's mark is deleted straight after it is written.
    assert stored == source_tables().keys() - {"deposit"}


def test_every_record_decodes_and_keeps_every_field(recorded, home):
    vault = open_vault(home)
    for kind, types in source_tables().items():
        for id, stored in vault.table(kind, Any).items():
            again = (msgspec.msgpack.encode(vault.table(kind, type).get(id)) for type in types)
            assert any([holds(stored, msgspec.msgpack.decode(each)) for each in again]), kind  # noqa: C419
    assert vault.damaged == 0
    assert vault.table("episode-vectors", Any).get(f"0/{vault.fingerprint(MODEL)}")


def test_a_host_reads_it_all_back_and_goes_on_with_it(recorded, home):
    # Spending and copied values are kept for so many days, so the host lives on the day that they were read.
    clock = f"import time; now = time.time; off = now() - {recorded['at']}; time.time = lambda: now() - off"
    command = (*HOST_COMMAND[:-1], f"{clock}\n{HOST_COMMAND[-1]}")
    with Host(home, command, {"TZ": "UTC"}) as host, ScriptedModel("Ask [EMAIL_1].") as model:
        host.open_vault()
        for reading in recorded["readings"]:
            method, expected = reading["method"], reading["result"]
            assert as_far_as(expected, stored_part(method, host.call(method, **reading["params"]))) == expected, method

        host.call("provider.update", id=host.call("provider.list")["providers"][0]["id"], url=model.url)
        answers = {
            each["space"]: host.call("chat.send", space=each["space"], text="And then?", conversation=each["id"])
            for each in host.call("conversation.list")["conversations"]
        }
        assert ADDRESS in answers["agent"]["answer"] and ADDRESS not in model.saw()
        assert all(each in model.saw() for each in ("Pears.", "source: summary", "data:image/jpeg"))
        before = host.call("memory.list")["total"]
        host.call("memory.import", episodes=[{"text": "Mein Boot ist grün."}, {"text": "I keep bees."}])
        assert host.call("memory.list")["total"] == before + 1
        assert host.call("vault.status")["damaged"] == 0
