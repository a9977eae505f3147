"""One row for each request that leaves, over real pipes."""

import csv
import io
import json
from datetime import date

from native_host.errors import Fault
from native_host.harness.agent_model import AgentModel, use
from native_host.harness.browser import FakeBrowser, Page
from native_host.harness.model import MODEL, Reply, ScriptedModel
from native_host.harness.wire import PASSPHRASE, Host
from tests.support.agent_runs import SHOP
from tests.support.chat import page, refusal, send
from tests.support.public_web import PublicWeb
from tests.support.spending import ChargingModel, count_requests, ledger, port_of

CANARY = "heron"


def test_each_server_received_as_many_requests_as_the_ledger_has_rows(host, monkeypatch):
    received = count_requests(monkeypatch)

    def script():
        yield use("read")
        yield use("done", answer=CANARY)

    with ScriptedModel(CANARY) as chatting, AgentModel(script) as acting:
        chatting.connect(host)
        chatting.queue(Reply(CANARY, status=503, headers={"retry-after": "0"}))
        send(host, CANARY, page(CANARY, f"https://{CANARY}.example/"))
        send(host, CANARY, temporary=True)
        chats = ledger(host)
        assert len(chats) == received[port_of(chatting)]

        model = {"provider": acting.connect(host, name="Acting"), "model": MODEL}
        assert FakeBrowser(host, {SHOP: Page(CANARY)}).run(CANARY, SHOP, model=model)["ending"] == "done"
        assert len(ledger(host)) - len(chats) == received[port_of(acting)]

    rows = ledger(host)
    assert len(rows) == received.total()
    assert [(row["purpose"], row["outcome"]) for row in rows if row["purpose"] != "setup"] == [
        ("chat", "failed"), ("chat", "ok"), ("chat", "ok"), ("agent", "ok"), ("agent", "ok"),
    ]  # fmt: skip
    told = json.dumps([rows, host.call("ledger.summary"), host.call("ledger.export")])
    assert CANARY not in told and "127.0.0.1" not in told


def test_tokens_and_prices_are_summed_and_exported(host):
    formula = '=HYPERLINK("x")'
    with ChargingModel("Noted.") as priced, ScriptedModel("Noted.") as plain:
        priced.connect(host)
        send(host, "One", after=send(host, "Two"))
        for name, local in ((formula, False), ("own", True)):
            chosen = {"provider": plain.connect(host, name=name, local=local), "model": name}
            send(host, "Three", model=chosen)

    rows = ledger(host, "chat")
    assert [(row["model"], row["cost"]) for row in rows] == [(MODEL, 0.1), (MODEL, 0.1), (formula, None), ("own", 0)]
    assert (rows[0]["input_tokens"], rows[0]["output_tokens"]) == (90, 10) and not any(row["estimated"] for row in rows)
    spent = {each["model"]: each for each in host.call("ledger.summary", days=1)["spent"]}
    today = {"day": date.today().isoformat(), "model": MODEL, "purpose": "chat"}
    assert spent[MODEL] == {**today, "calls": 2, "tokens": 200, "cost": 0.2, "unpriced": 0}
    assert (spent[formula]["unpriced"], spent["own"]["unpriced"], spent[""]["unpriced"]) == (1, 0, 0)

    exported = csv.DictReader(io.StringIO(host.call("ledger.export")["text"]))
    chats = [(row["model"], row["dollars"]) for row in exported if row["purpose"] == "chat"]
    assert chats == [(MODEL, "0.1"), (MODEL, "0.1"), (f"'{formula}", "unknown"), ("own", "0")]

    first = host.call("ledger.list", limit=2)
    rest = host.call("ledger.list", before=first["next"], limit=1000)
    assert first["rows"] + rest["rows"] == ledger(host)[::-1] and rest["next"] is None
    assert refusal(host.call, "ledger.list", before="yesterday").kind is Fault.BAD_INPUT


def test_an_answer_that_is_cut_or_stopped_by_closing_the_browser_is_estimated(home, host_launcher):
    with ScriptedModel(Reply("word " * 80, ending="stall"), chunk=1000) as model:
        with Host(home, [host_launcher]) as host:
            model.connect(host.open_vault())
            model.queue(Reply("word " * 40, ending="cut"))
            send(host, "Go on")
            assert len(ledger(host, "chat")) == 1
            host.start("chat.send", space="chat", text="Go on")
            while host.step().get("method") != "chat.delta":
                pass
        with Host(home, [host_launcher]) as host:
            rows = ledger(host.open_vault(), "chat")
    assert [(row["outcome"], row["output_tokens"]) for row in rows] == [("failed", 50), ("stopped", 100)]
    assert all(row["estimated"] and row["input_tokens"] > 20 for row in rows)


def test_rows_wait_for_a_vault_and_for_its_unlocking(bare_host, home, host_launcher, monkeypatch):
    received = count_requests(monkeypatch)
    with ScriptedModel() as model, Host(home, [host_launcher]) as other:
        bare_host.call("provider.models", api="openai", url=model.url)
        assert len(ledger(bare_host)) == received.total() > 0 and not home.exists()
        bare_host.open_vault()
        assert len(ledger(other.open_vault())) == received.total()

        bare_host.call("vault.lock")
        bare_host.call("provider.models", api="openai", url=model.url)
        assert refusal(ledger, bare_host).kind is Fault.VAULT_LOCKED
        bare_host.call("vault.unlock", passphrase=PASSPHRASE)
        assert len(ledger(other.open_vault())) == received.total()


def test_each_hop_of_a_fetch_is_a_row_without_its_address(home):
    with PublicWeb() as web, Host(home, web.host_command) as host:
        url = web.redirect(f"/{CANARY}", web.serve("/gone.pdf", status=404))
        assert refusal(host.call, "file.fetch", url=url).kind is Fault.DOWNLOAD_FAILED
        rows = [(row["purpose"], row["model"], row["cost"], row["outcome"]) for row in ledger(host)]
    assert rows == [("fetch", "", 0, "ok"), ("fetch", "", 0, "failed")] and len(web.requests) == 2
