import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

from native_host.errors import Fault
from native_host.harness.wire import HOST_COMMAND, Host
from native_host.retrieval import sentence_files
from native_host.retrieval.choice import choose_model, chosen_embedder, chosen_model, embedder_named, is_ready
from native_host.retrieval.embedder import MODEL
from native_host.retrieval.extras import REQUIREMENTS
from native_host.retrieval.segment import SIZE
from tests.support.sentence_models import MULTILINGUAL, REFERENCE, fetched
from tests.support.vaults import bytes_on_disk, fails_with, open_vault

TEXTS = [
    "I moved to Lyon last spring.",
    "Ich esse kein Fleisch, aber Fisch.",
    "Mi hermana trabaja en un hospital de Sevilla.",
    "ok",
    "",
    " ".join(f"On day {day} we walked along the river and counted the herons." for day in range(40)),
]
NO_NETWORK = (
    "import os, sys; sys.addaudithook(lambda event, _: "
    "event in ('socket.connect', 'socket.getaddrinfo', 'socket.sendto') and os._exit(9))"
)


def host_after(home, prelude):
    return Host(home, (*HOST_COMMAND[:-1], f"{prelude}\n{HOST_COMMAND[-1]}"))


def best(host, query):
    return host.call("memory.search", query=query, limit=1)["episodes"][0]["text"]


def choose(vault, model):
    choose_model(vault, str(model), lambda *_: None)


@pytest.fixture
def folder(tmp_path):
    """The reference model as a folder of the user's, whose settings a test may change."""
    source, copy = fetched(REFERENCE), tmp_path / "my model"
    for path in source.rglob("*.*"):
        (target := copy / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(path.read_bytes()) if path.suffix == ".json" else target.symlink_to(path.resolve())
    return copy


def change(path, edit):
    edit(settings := json.loads(path.read_text()))
    path.write_text(json.dumps(settings))


def test_both_back_ends_give_the_same_vectors():
    fetched(REFERENCE)
    default, reference = embedder_named(MODEL), embedder_named(REFERENCE)
    for text, ours, theirs in zip(TEXTS, default.documents(TEXTS), reference.documents(TEXTS), strict=True):
        assert ours.shape == theirs.shape and theirs.dtype == np.float32
        assert (ours * theirs).sum(axis=1).min() > 0.97
        assert default.query(text) @ reference.query(text) > 0.97
    assert len(theirs) > 3 and reference.documents([]) == []


def test_a_folder_is_chosen_for_every_host_and_its_name_is_sealed(home, folder):
    vault, other = open_vault(home), open_vault(home)
    choose(vault, folder)
    assert chosen_embedder(other).name == str(folder) and is_ready(other)
    assert b"my model" not in bytes_on_disk(home)
    (folder / "modules.json").unlink()
    assert not is_ready(other)


@pytest.mark.parametrize(
    ("file", "edit"),
    [
        ("modules.json", lambda modules: modules[1].update(type="own.Pooling")),
        ("config.json", lambda config: config.update(auto_map={"AutoModel": "own.Model"})),
    ],
)
def test_a_model_with_code_of_its_own_is_refused(home, folder, file, edit):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    change(folder / file, edit)
    with fails_with(Fault.REFUSED, "code of its own"):
        choose(vault := open_vault(home), folder)
    assert chosen_model(vault) == MODEL and not (folder / "ran").exists()


def test_pickled_or_damaged_weights_are_refused(home, folder):
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with fails_with(Fault.BAD_INPUT, "can hold code"):
        choose(open_vault(home), folder)
    (folder / "model.safetensors").write_bytes(b"cut short")
    with fails_with(Fault.EMBEDDER_MISSING, "does not load"):
        choose(open_vault(home), folder)


def test_another_dimension_is_named_though_the_settings_hide_it(home, folder):
    change(folder / "1_Pooling" / "config.json", lambda pooling: pooling.update(pooling_mode_max_tokens=True))
    with fails_with(Fault.BAD_INPUT, "768 dimensions"):
        choose(open_vault(home), folder)


def test_another_dimension_is_refused_before_its_weights_are_fetched(home, tmp_path):
    with Host(home, env={"HF_HUB_CACHE": str(tmp_path / "hub")}) as host, fails_with(Fault.BAD_INPUT, "768 dim"):
        host.open_vault().call("embedder.choose", model="all-mpnet-base-v2")
    assert not list((tmp_path / "hub").rglob("*.safetensors"))


def test_a_download_can_be_stopped_and_taken_up_again(tmp_path):
    code = f"""
from native_host.retrieval.sentence_files import fetch, folder
def stop(label, done, total):
    if "safetensors" in label and 0 < done < total:
        raise KeyboardInterrupt
try:
    fetch({REFERENCE!r}, stop)
except KeyboardInterrupt:
    print(folder({REFERENCE!r}))
fetch({REFERENCE!r}, lambda *_: None)
print(bool(folder({REFERENCE!r})))
"""
    said = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "HF_HUB_CACHE": str(tmp_path)})
    assert said.split() == [b"None", b"True"]


@pytest.mark.parametrize("name", ["", "../up", "a/b/c", "https://example.org/model", "two words", "a/b?c", "a--b/c"])
def test_what_is_no_name_is_not_looked_up(name):
    with fails_with(Fault.BAD_INPUT, "name on the hub"):
        sentence_files.spelt_out(name)


def test_a_missing_extra_names_the_command_for_this_python(home):
    with host_after(home, "import sys; sys.modules['sentence_transformers'] = None") as host:
        command = host.open_vault().call("embedder.get")["install_command"]
        assert shlex.split(command) == [sys.executable, "-m", "pip", "install", REQUIREMENTS["sentence_transformers"]]
        with fails_with(Fault.EMBEDDER_MISSING, re.escape(command)):
            host.call("embedder.choose", model=MULTILINGUAL)
        assert host.call("embedder.choose", model=MODEL)["ready"]


def test_the_default_needs_no_torch_and_no_network(home):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    for module, requirement in REQUIREMENTS.items():
        assert project["optional-dependencies"][module.replace("_", "-")] == [requirement]
    assert not any("torch" in each or "transformers" in each for each in project["dependencies"])
    with host_after(home, f"{NO_NETWORK}; sys.modules['torch'] = None") as host:
        host.open_vault().call("embedder.choose", model=MODEL)
        host.call("memory.import", episodes=[{"text": text} for text in TEXTS[:3]])
        assert best(host, "Which city is my home?") == TEXTS[0]


def test_a_change_of_model_can_be_stopped_resumes_and_needs_no_network(home):
    fetched(MULTILINGUAL)
    texts = [*TEXTS[:3], *(f"Shelf {number}" for number in range(SIZE + 500))]
    with host_after(home, NO_NETWORK) as host:
        host.open_vault().call("memory.import", episodes=[{"text": text} for text in texts])
        request = host.start("embedder.choose", model=MULTILINGUAL)
        while (step := host.step()["params"])["label"] != "Embedding memories" or step["done"] < SIZE:
            pass
        host.call("cancel", request=request)
        with fails_with(Fault.CANCELLED):
            host.result(request)
        status = host.call("embedder.get")
        assert (status["model"], status["pending"]) == (MULTILINGUAL, len(texts) - SIZE)
        assert best(host, "Which city is my home?") == TEXTS[0]
        host.notifications.clear()
        assert host.call("embedder.choose", model=MULTILINGUAL)["pending"] == 0
        steps = [each["params"] for each in host.notifications]
        assert min(step["done"] for step in steps if step["label"] == "Embedding memories") == SIZE
        assert best(host, "Where does my sister work?") == TEXTS[2]
