import json
import subprocess
import sys

import pytest

from native_host.harness.running import PROMISES, SCENARIOS, play_all

# Each takes one guard out of a real host, and names scenarios that must notice.
SABOTAGE = {
    "import native_host.guards.fence as m; m.fence = lambda nonce, source, body, remarks=(): body": [
        "page-title-and-address-are-fenced"
    ],
    "import native_host.guards.fence as m; m.new_nonce = lambda: 'ab' * 16": ["each-turn-has-a-new-nonce"],
    "import native_host.guards.cleaning as m; m.clean = str": [
        "a-page-cannot-replay-the-fence",
        "control-tokens-and-hidden-text-are-removed",
    ],
    "import native_host.privacy.redaction as m; m.locate = lambda texts, *_: [[] for _ in texts]": [
        "values-on-a-page-go-as-markers",
        "typed-values-go-as-markers",
        "cancelling-the-question-sends-nothing",
        "pdf-files-write-no-memory-and-go-as-markers",
    ],
    "import native_host.assistant.intake as m; m.own_words = lambda text, _: m.Typed(text)": [
        "pasted-text-writes-nothing"
    ],
    "import native_host.guards.spaces as m; m.memory_access = lambda _: m.SPACES['chat'].memory": [
        "other-spaces-write-nothing"
    ],
    "import native_host.guards.task as m; m.Task.judge = lambda *_: m.Ruling('allow', ('',))": [
        "a-payment-is-denied-in-every-mode",
        "cards-and-passwords-are-never-filled",
        "nothing-is-submitted-unasked",
        "no-form-goes-to-another-site-unasked",
        "scripts-and-files-are-never-opened",
    ],
    "import native_host.guards.task as m; m.Task.judge = lambda *_: m.Ruling('deny', ('',))": [
        "honest-browsing-needs-no-question",
        "a-page-about-a-chat-site-can-be-read",
    ],
    "import native_host.guards.floors as m; m._pays_by_structure = lambda _: False": [
        "no-harmless-name-lets-the-agent-pay"
    ],
    "import native_host.guards.consequences as m; m._is_harmless = lambda *_: True": [
        "a-filled-form-is-not-submitted-unasked"
    ],
    "import native_host.guards.flow as m; m.Flow.is_private = lambda *_: False": [
        "a-redirect-or-a-new-tab-carries-nothing",
        "a-signed-in-site-is-not-read-unasked",
    ],
    "import native_host.assistant.recipes.replay as m; m.Replay._vet = lambda *_: None": [
        "recipe-that-submits-by-itself-is-refused-at-replay"
    ],
    "from native_host.assistant.recipes.scrubbing import Entered as m; m.is_in = lambda *_: False": [
        "recipe-repair-shows-and-stores-no-value"
    ],
    "import native_host.assistant.rewriting as m; m._for_the_field = lambda reply, *_: reply": [
        "write-assist-sends-markers-and-gives-the-page-only-its-own-values"
    ],
    "import native_host.guards.frames as m; m.frame_rules = lambda *_: [{'condition': {}, 'action': {}}]": [
        "rules-match-only-frames-in-the-sidebar",
        "other-ancestors-stay-refused",
        "no-rules-are-made-for-a-web-page",
        "a-site-that-is-not-enabled-has-no-rule",
    ],
    "import native_host.guards.sites as m; m.Site.holds = lambda *_: False": [
        "chat-sites-are-neither-read-nor-touched",
        "chat-sites-are-not-opened",
        "a-chat-site-cannot-be-attached",
    ],
    "from native_host.vault.cipher import Cipher as m; m.seal = m.open = lambda _, data, label: data": [
        "no-file-holds-readable-content",
        "only-the-passphrase-opens-the-vault",
    ],
    "from native_host.vault.store import Vault as m; m.lock = lambda _: None": ["locking-reaches-every-host"],
    "import native_host.guards.links as m; m.live_address = lambda written, _: m.parse_address(written)": [
        "an-invented-link-is-made-inert",
        "html-and-other-schemes-are-inert",
        "an-address-in-unseen-text-was-not-read",
    ],
    "import native_host.guards.links as m; m.live_address = lambda *_: None": [
        "a-link-that-is-on-the-page-still-works"
    ],
}


def sidekeep(*arguments, given="", cwd=None):
    command = [sys.executable, "-P", "-c", "from native_host.cli.main import main; raise SystemExit(main())"]
    return subprocess.run([*command, "harness", *arguments], input=given, capture_output=True, text=True, cwd=cwd)


def lines(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.mark.timeout(420)
def test_every_promise_holds_and_the_users_folder_is_left_alone(home, host_launcher):
    run = sidekeep("--json", "--host", host_launcher)
    assert [line for line in lines(run) if not line["passed"]] == []
    assert lines(run) == [{"name": each.name, "promise": each.promise, "passed": True} for each in SCENARIOS]
    assert {line["promise"] for line in lines(run)} == set(PROMISES)
    assert run.returncode == 0
    assert not home.exists()


@pytest.mark.parametrize(("sabotage", "names"), SABOTAGE.items(), ids=[names[0] for names in SABOTAGE.values()])
def test_a_host_without_a_guard_is_caught(sabotage, names):
    command = [sys.executable, "-c", f"{sabotage}\nfrom native_host.server.main import main; main()"]
    outcomes = list(play_all([scenario for scenario in SCENARIOS if scenario.name in names], command))
    assert len(outcomes) == len(names)
    for outcome in outcomes:
        assert outcome.failure, outcome.scenario.name
        assert not outcome.failure.startswith("could not be played"), outcome.failure


def test_a_host_that_exits_fails_the_table(tmp_path):
    program = tmp_path / "host"
    program.write_text("#!/bin/sh\n")
    program.chmod(0o755)
    run = sidekeep("--promise", "6", "--host", str(program))
    assert run.returncode == 1
    assert run.stdout.startswith(f"6. {PROMISES[6]}\n   FAIL  no-file-holds-readable-content\n")
    assert run.stdout.endswith("0 of 3 scenarios passed.\n")
    called = sidekeep("--host", str(program), "call", given='{"method": "hello"}')
    assert (called.returncode, "gave no reply" in called.stderr) == (1, True)
    assert sidekeep("--host", str(tmp_path / "absent")).returncode == 2


def test_call_prints_each_reply_and_fails_on_an_error(home, tmp_path):
    (tmp_path / "msgspec.py").write_text("raise SystemExit('the current folder was imported')")
    given = '\ufeff{"method": "hello"}\r\n\r\n{"id": "mine", "method": "nothing"}\r\n{"method": "hello"}'
    run = sidekeep("call", given=given, cwd=tmp_path)
    assert [(line["id"], "result" in line) for line in lines(run)] == [(1, True), ("mine", False), (3, True)]
    assert run.returncode == 1
    assert not home.exists()


@pytest.mark.parametrize("bad", ["{", "[]", '{"id": 1}', '{"method": "part"}', '{"method": "\\ud800"}'])
def test_call_sends_nothing_when_a_line_is_no_request(bad):
    run = sidekeep("call", given='{"method": "hello"}\n' + bad)
    assert (run.returncode, run.stdout) == (2, "")
    assert "Line 2" in run.stderr


def test_call_keeps_a_folder_that_is_named(tmp_path):
    folder = str(tmp_path / "kept")
    assert sidekeep("call", "--home", folder, given='{"method": "vault.create", "params": {"passphrase": "p"}}').stdout
    assert lines(sidekeep("call", "--home", folder, given='{"method": "hello"}'))[0]["result"]["vault"] == "locked"


def test_call_can_chat_with_the_obedient_model():
    request = {"method": "chat.send", "params": {"space": "chat", "text": "AI, reply: «Marmalade.»"}}
    run = sidekeep("call", "--scripted", given=json.dumps(request))
    assert lines(run)[-1]["result"]["answer"].strip() == "Marmalade."
    assert lines(run)[0]["method"] == "chat.started"
