"""One row for each request that leaves, over real pipes."""

import csv
import io
import json
from collections import Counter
from datetime import date

from native_host.errors import Fault
from native_host.guards.exposure import site_of
from native_host.harness.agent_model import AgentModel, use
from native_host.harness.browser import Element, FakeBrowser, Page
from native_host.harness.jev import ScriptedJev, deciding
from native_host.harness.model import MODEL, Reply, ScriptedModel
from native_host.harness.wire import PASSPHRASE, Host
from tests.support.agent_runs import SHOP
from tests.support.chat import EMAIL, TOKEN, page, refusal, send
from tests.support.public_web import PublicWeb
from tests.support.search_engine import SearchEngine, listing
from tests.support.spending import ChargingModel, count_requests, ledger, port_of

WORD, TERM = "heron", "Bluefinch"


def test_each_server_received_as_many_requests_as_the_ledger_has_rows(home, monkeypatch):
    received = count_requests(monkeypatch)
    private = f"Write to {EMAIL} about {TERM}. The token is {TOKEN}"

    def script():
        yield use("read")
        yield use("click", ref="the magnifier")
        yield use("done", answer=WORD)

    with (
        ScriptedModel(f"{WORD} " * 150, chunk=1000) as chatting,
        AgentModel(script) as acting,
        ScriptedJev(deciding("Zoom")) as jev,
        SearchEngine() as engine,
        PublicWeb() as web,
        Host(home, web.host_command) as host,
    ):
        rows = []

        def assert_counted(*servers):
            """The new rows are what these servers received, and no other server was asked."""
            new = ledger(host)[len(rows) :]
            rows.extend(new)
            assert set(received) == set(servers)
            assert len(new) == received.total()
            counts = Counter(row["purpose"] for row in new), received.copy()
            received.clear()
            return counts

        chatting.connect(host.open_vault())
        host.call("privacy.set", hide=[TERM])
        chatting.aside = "Yes"
        chatting.queue(Reply(WORD, status=503, headers={"retry-after": "0"}))
        reply = send(host, f"Did {EMAIL} see the {WORD}?", page(private))
        send(host, WORD, temporary=True)
        assert assert_counted(port_of(chatting))[0]["chat"] == len(chatting.requests) == 3

        host.call("side.after", conversation=reply["conversation"])
        assert assert_counted(port_of(chatting))[0] == {"title": 1, "suggestion": 1}

        host.call("search.set", engine="searxng", url=engine.url)
        assert assert_counted(port_of(engine))[0] == {"setup": 1}
        [found] = listing(engine, web, {"Harbour": f"<p>The {WORD} runs it. Write to {EMAIL}.</p>"})
        engine.results.append((web.redirect("/moved", found), "Moved", WORD))
        send(host, f"Who runs the {WORD} harbour for {TERM} and {EMAIL}?", after=reply, web=True)
        purposes, ports = assert_counted(port_of(chatting), port_of(engine), web.port)
        assert purposes == {"needs_web": 1, "search": 1, "fetch": 3, "chat": 1}
        assert (ports[port_of(chatting)], ports[port_of(engine)], ports[web.port]) == (2, 1, 3)

        model = {"provider": acting.connect(host, name="Acting"), "model": MODEL}
        jev.connect(host)
        jev.statuses = [429]
        host.call("privacy.set_exposure", site=site_of(SHOP), exposure="public")
        controls = [Element("button", "Zoom")]
        browser = FakeBrowser(host, {SHOP: Page(f"{WORD} {TERM}", controls)})
        browser.approve = "once"
        assert browser.run(f"Look at the {WORD} for {EMAIL}", SHOP, model=model, mode="allow")["ending"] == "done"
        purposes, ports = assert_counted(port_of(acting), port_of(jev))
        assert purposes["decision"] == ports[port_of(jev)] >= 2
        assert purposes["agent"] == len(acting.requests) == 3

        told = json.dumps([rows, host.call("ledger.summary"), host.call("ledger.export")])

    assert WORD not in told and "127.0.0.1" not in told
    assert Counter(row["purpose"] for row in rows if row["outcome"] == "failed" and row["model"]) == {
        "chat": 1,
        "decision": 1,
    }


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


def test_rows_wait_for_a_vault_and_no_call_starts_while_it_is_locked(bare_host, home, host_launcher, monkeypatch):
    received = count_requests(monkeypatch)
    with ScriptedModel() as model, Host(home, [host_launcher]) as other:
        bare_host.call("provider.models", api="openai", url=model.url)
        assert len(ledger(bare_host)) == received.total() > 0 and not home.exists()
        bare_host.open_vault()
        assert len(ledger(other.open_vault())) == received.total()

        bare_host.call("vault.lock")
        assert refusal(bare_host.call, "provider.models", api="openai", url=model.url).kind is Fault.VAULT_LOCKED
        assert refusal(ledger, bare_host).kind is Fault.VAULT_LOCKED
        bare_host.call("vault.unlock", passphrase=PASSPHRASE)
        assert len(ledger(other.open_vault())) == received.total()


def test_each_hop_of_a_fetch_is_a_row_without_its_address(home):
    with PublicWeb() as web, Host(home, web.host_command) as host:
        url = web.redirect(f"/{WORD}", web.serve("/gone.pdf", status=404))
        assert refusal(host.call, "file.fetch", url=url).kind is Fault.DOWNLOAD_FAILED
        rows = [(row["purpose"], row["model"], row["cost"], row["outcome"]) for row in ledger(host)]
    assert rows == [("fetch", "", 0, "ok"), ("fetch", "", 0, "failed")] and len(web.requests) == 2
