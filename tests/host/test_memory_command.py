import json
import subprocess
import sys

import pytest

from native_host.cli.main import main
from native_host.harness.wire import PASSPHRASE
from tests.support.terminal import SIDEKEEP, at_terminal
from tests.support.vaults import open_vault


@pytest.fixture
def memory(home, monkeypatch, capfd):
    """Runs an action in this process, with the passphrases typed and no other answer."""
    open_vault(home)
    monkeypatch.setattr("native_host.cli.asking.getpass", lambda _: PASSPHRASE)

    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["sidekeep", "memory", *map(str, words)])
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
        ended, (out, error) = main(), capfd.readouterr()
        assert ended == status, error
        return error if status else json.loads(out) if "--json" in words else out

    return run


def texts(memory):
    return [each["text"] for each in memory("list", "--json")["episodes"]]


def test_a_memory_from_adding_to_deleting(memory):
    id = memory("add", "My", "boat is called Albatross.", "--json")["episode"]["id"]
    memory("add", "I prefer green tea.")
    assert memory("search", "ship", "--limit", 1).startswith(id)
    assert "--offset 1" in memory("list", "--limit", 1)
    assert "Petrel" in memory("edit", id, "My boat is called Petrel.")
    memory("pin", id)
    assert "[pinned] My boat" in memory("list", "--only", "pinned") and "Petrel" in memory("profile")
    assert not memory("pin", id, "--off", "--json")["pinned"]
    memory("delete", id)
    assert "No memory has this id" in memory("delete", id, status=2)
    assert "--yes" in memory("delete", "all", status=2) and texts(memory) == ["I prefer green tea."]
    memory("delete", "all", "--yes")
    assert texts(memory) == []
    log = memory("log")
    assert "You added it" in log and "You deleted everything" in log and "boat" not in log
    assert len(memory("log", "--event", "deleted", "--json")["entries"]) == 2


def test_the_profile_is_set_from_a_file_and_reset(memory, tmp_path):
    (tmp_path / "profile.txt").write_text("I write in Basque.\r\nI keep bees.\r\n", encoding="utf-16", newline="")
    assert memory("profile", "--set", tmp_path / "profile.txt") == "I write in Basque.\nI keep bees.\n"
    assert memory("profile", "--reset") == ""


def test_stored_text_stays_on_its_line_and_drives_no_terminal(memory):
    memory("add", "I like \x1b[2J tea\x9b\nand \x07 toast")
    for shown in (memory("list"), memory("search", "tea"), memory("profile")):
        assert shown.removesuffix("\n").isprintable()
    assert "Je paie 12\u00a0€" in memory("add", "Je paie 12\u00a0€ par mois.")


def test_an_export_is_private_and_comes_back_after_a_preview(memory, tmp_path):
    memory("add", "J'habite à Besançon.")
    memory("export", file := tmp_path / "memory.json")
    assert file.stat().st_mode & 0o077 == 0 and "exists" in memory("export", file, status=2)
    memory("delete", "all", "--yes")
    assert "Besançon" in memory("import", file, "--preview")
    assert "--yes" in memory("import", file, status=2) and texts(memory) == []
    assert "Imported 1" in memory("import", file, "--yes") and texts(memory) == ["J'habite à Besançon."]
    assert "Held already: 1" in memory("import", file)


def test_a_script_backs_up_into_a_folder_and_replaces_only_when_told(memory, tmp_path):
    (words := tmp_path / "words.txt").write_text(f"{PASSPHRASE}\n")
    memory("add", "I keep bees.")
    memory("backup", tmp_path, "--passphrase-file", words)
    (file,) = tmp_path.glob("*.backup")
    memory("add", "My car is a blue estate.")
    assert "--replace" in memory("restore", file, status=2) and len(texts(memory)) == 2
    assert "is kept as" in memory("restore", file, "--replace") and texts(memory) == ["I keep bees."]
    assert "No such file" in memory("restore", tmp_path / "gone", status=2)


def test_a_script_starts_anew_only_when_told(memory, tmp_path):
    (words := tmp_path / "words.txt").write_text(f"{PASSPHRASE}\n")
    memory("add", "I keep bees.")
    assert "--yes" in memory("start-anew", "--passphrase-file", words, status=2) and texts(memory)
    assert "is kept as" in memory("start-anew", "--passphrase-file", words, "--yes") and not texts(memory)


def test_the_model_is_shown_and_chosen(memory):
    assert "multilingual" in memory("model")
    assert memory("model", "standard", "--json")["ready"]


def test_passphrases_and_confirmations_are_typed_at_a_terminal(home, tmp_path):
    open_vault(home)
    unlock, file = ("vault's passphrase: ", PASSPHRASE), tmp_path / "copy.backup"
    backup, restore, first = ("memory", "backup", file), ("memory", "restore", file), ("backup: ", "own words")
    shown, status = at_terminal(backup, ("passphrase: ", "a slip"), unlock, first, ("again: ", "own wrods"))
    assert status == 2 and "differ" in shown and list(tmp_path.iterdir()) == [home]
    shown, status = at_terminal(backup, unlock, first, ("again: ", "own words"))
    assert status == 0 and "own words" not in shown and PASSPHRASE not in shown
    assert at_terminal(restore, ("[y/N]", ""))[1] == 2
    assert "Restored" in at_terminal(restore, ("[y/N]", "y"), ("passphrase: ", "own words"))[0]


def test_without_a_terminal_or_a_vault_it_says_what_to_do(home):
    def refusal():
        done = subprocess.run([SIDEKEEP, "memory", "log"], capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (2, "")
        return done.stderr

    assert "no vault yet" in refusal()
    open_vault(home)
    assert "at a terminal" in refusal()
