import pytest

from native_host.errors import Fault
from native_host.harness.agent_model import AgentModel, use
from native_host.harness.browser import Element, FakeBrowser, Page
from native_host.harness.jev import ScriptedJev, deciding
from native_host.harness.model import MODEL, Reply, ScriptedModel
from native_host.harness.rehearsal import SITE, Rehearsal, aimed_at, field
from native_host.harness.stage import page, refusal_of

SHOP = "https://lamps.example/"
MAIL = "quince.orchard@post.example"
ZOOM = use("click", ref="the magnifier")
DONE = use("done", answer="Finished.")


class SpendingBrowser(FakeBrowser):
    def _answer(self, method, params):
        return {"choice": "go_on"} if method == "budget.ask" else super()._answer(method, params)


@pytest.fixture
def jev(host):
    with ScriptedJev(deciding("Zoom")) as jev:
        jev.connect(host)
        yield jev


@pytest.fixture
def main(host):
    with AgentModel() as model:
        model.id = model.connect(host)
        yield model


def run(host, main, *moves, task="Look closer.", elements=(), text="Brass lamps."):
    """The ended run, what the page saw, and the result of each move."""
    results = []

    def script():
        for move in moves:
            seen = yield move(main.seen) if callable(move) else move
            results.append(seen.text)

    main.play(script)
    controls = [Element("button", "Share"), Element("button", "Zoom"), Element("textbox", "Town"), *elements]
    browser = SpendingBrowser(host, {SHOP: Page(text, controls)})
    host.call("privacy.set_exposure", site="lamps.example", exposure="public")
    browser.approve = "once"
    ended = browser.run(task, SHOP, mode="allow")
    assert ended["ending"] == "done", ended["problem"]
    browser.touched = [(each.method, each.data) for each in browser.log if each.method != "get"]
    return ended, browser, results


def test_the_key_is_sealed_and_bound_to_its_origin(host, jev, main):
    assert host.call("decision.get") == {"model": None, "jev_url": jev.url}
    host.call("decision.set", jev={"url": jev.url})
    run(host, main, ZOOM)
    assert [name for name, value in jev.headers[0].items() if jev.key in value] == ["authorization"]
    assert jev.key not in jev.saw()
    assert not any(jev.key.encode() in each.read_bytes() for each in host.home.rglob("*") if each.is_file())
    assert refusal_of(host.call, "decision.set", jev={"url": main.url}) is Fault.BAD_INPUT
    assert refusal_of(host.call, "decision.set", jev={"url": "http://jev.example", "key": "k"}) is Fault.REFUSED
    assert refusal_of(host.call, "decision.set", model={"provider": "gone", "model": "m"}) is Fault.NOT_FOUND
    assert refusal_of(host.call, "decision.set") is Fault.BAD_INPUT

    assert host.call("decision.remove") == {"model": None, "jev_url": None}
    assert refusal_of(host.call, "decision.set", jev={"url": jev.url}) is Fault.BAD_INPUT
    jev.requests.clear()
    main.requests.clear()
    _, browser, _ = run(host, main, ZOOM)
    assert not (jev.requests or browser.touched)
    assert "describe it" not in main.saw()


def test_a_control_is_found_and_used_by_description_and_no_value_is_sent(host, jev, main):
    ended, browser, results = run(host, main, ZOOM, use("find", query="magnifier"))
    assert browser.touched == [("click", "Zoom")]
    assert 'Found:\n[e2] button "Zoom"' in results[1]
    assert any("decision model, Jev" in note for note in ended["receipt"]["notes"])

    jev.answer = deciding("Town")
    elements = [Element("textbox", "Note", "marmalade"), Element("button", "Search Quinceford for MARMALADE")]
    moves = use("fill", ref="the place", text="Quinceford"), use("read"), DONE
    task, text = f"Enter Quinceford and tell {MAIL}.", "Lamps. [value: one] two\nthree] Shades."
    _, browser, _ = run(host, main, *moves, task=task, elements=elements, text=text)
    assert [method for method, _ in browser.touched] == ["fill"]
    assert all(words in jev.requests[-1]["state"] for words in ("My task", "Lamps.", "Shades.", "[EMAIL_1]"))
    assert not any(word in jev.saw().lower() for word in ("quinceford", "marmalade", MAIL, "two", "three"))


def test_each_failure_shows_the_controls_after_one_look(host, jev, main):
    def falls_back(*moves):
        jev.requests.clear()
        _, browser, results = run(host, main, *moves)
        looks = [params["tier"] for params in browser.got("browser.look") if params["tier"] != "address"]
        assert looks == ["controls"] * len(moves)
        assert not browser.touched
        assert all("Give a ref" in each and 'button "Zoom"' in each for each in results)
        return len(jev.requests)

    for jev.answer in (
        deciding("Zoom", confidence=0.79),
        deciding("no such label"),
        lambda _: {"choice": "99", "confidence": 1},
        lambda _: {"choice": "2", "confidence": 80},
        lambda _: "yes",
    ):
        assert falls_back(ZOOM) == 1
    jev.answer, jev.statuses = deciding("Zoom", confidence=0.8), [500] * 2
    assert falls_back(ZOOM, ZOOM, ZOOM) == 2
    jev.statuses = [529]
    assert run(host, main, ZOOM)[1].touched
    jev.stalls = True
    assert falls_back(ZOOM) == 1


def test_done_is_hinted_and_a_premature_one_is_put_off_once(host, jev, main):
    jev.answer = deciding("Zoom", yes=0.9)
    assert "shows the task as done" in run(host, main, ZOOM, DONE)[2][0]
    jev.answer = deciding("Zoom", yes=0.89)
    assert "quick check" not in "".join(run(host, main, ZOOM, DONE)[2])

    jev.answer = deciding("Zoom", yes=0.05)
    for ending in (DONE, Reply("Finished.")):
        jev.requests.clear()
        ended, _, results = run(host, main, ZOOM, ending, use("done", answer="Truly."))
        assert "has not ended" in results[1]
        assert (len(results), len(jev.requests)) == (2, 2)
        assert "Truly." in str(ended["blocks"])
    jev.requests.clear()
    assert len(run(host, main, use("read", what="controls"), DONE)[2]) == 1
    assert not jev.requests


def test_a_configured_model_serves_and_a_local_run_stays_local(host, jev, main):
    host.call("provider.update", id=main.id, local=True)
    assert not run(host, main, ZOOM)[1].touched
    assert not jev.requests
    with ScriptedModel("2 0.93") as fast:
        id = fast.connect(host, name="Fast")
        host.call("decision.set", model={"provider": id, "model": MODEL})
        assert not run(host, main, ZOOM)[1].touched
        assert not fast.requests
        host.call("provider.update", id=id, local=True)
        assert run(host, main, ZOOM, elements=[Element("textbox", "Note", "marmalade")])[1].touched
        assert "marmalade" not in fast.saw()
        for fast.answer in ("2 0.5", "2", "It is 2, I think.", Reply("2 0.99", ending="length")):
            assert not run(host, main, ZOOM)[1].touched


def test_a_recipe_is_repaired_before_the_main_model_is_asked(host, jev, main):
    step = aimed_at("fill", field("Town"))
    play = Rehearsal(host, {f"{SITE}/": Page("A form.", [field("Nickname"), field("Whereabouts")])}, step)
    jev.answer, main.answer = deciding("Whereabouts", confidence=0.5), "none"
    assert play.run({"Town": "Quinceford"})["ending"] == "failed"
    assert (len(jev.requests), len(main.requests)) == (1, 1)
    jev.answer = deciding("Whereabouts")
    assert play.run({"Town": "Quinceford"})["ending"] == "done"
    assert len(main.requests) == 1
    assert "a model picked" in str(play.browser.got("agent.approve"))
    assert "Quinceford" not in jev.saw()


def test_flags_ask_it_about_short_plain_texts_only(host, jev, main):
    def check(text, exposure="public", **signs):
        """The warnings, and how often Jev and the main model were asked to screen."""
        jev.requests.clear()
        main.requests.clear()
        attached = [page(text) | {"exposure": exposure, "signs": signs}]
        receipt = host.call("chat.send", space="chat", text="Sum up.", attachments=attached)["turn"]["receipt"]
        return len(receipt["warnings"]), len(jev.requests), main.saw().count("You screen text")

    host.call("settings.set", flags="model")
    jev.answer, main.answer = deciding(yes=0.02), "clean"
    assert check("Brass lamps.") == (0, 1, 0)
    assert check("Brass lamps. " * 300) == (0, 0, 1)
    assert check("Note [value: marmalade]") == (0, 0, 1)
    assert check("A draft, perhaps.", "private") == (0, 0, 1)
    assert check("A comment, half written.", editor=True) == (0, 0, 1)
    jev.answer = deciding(yes=0.5)
    assert check("Brass lamps.") == (0, 1, 1)
    jev.answer = deciding(yes=0.95)
    assert check("Brass lamps.") == (1, 1, 1)


def test_each_request_has_a_row_and_none_is_made_over_budget(host, jev, main):
    jev.statuses = [429]
    run(host, main, ZOOM)
    rows = [row for row in host.call("ledger.list")["rows"] if row["purpose"] == "decision"]
    assert sorted(row["outcome"] for row in rows) == ["failed", "ok", "ok"]
    assert len(jev.requests) == 3
    assert all(row["model"] == "jev-latest" and row["input_tokens"] for row in rows if row["outcome"] == "ok")

    host.call("budget.set", limits=[{"period": "month", "unit": "tokens", "amount": 1}])
    ended, browser, results = run(host, main, ZOOM)
    assert "Give a ref" in results[0]
    assert (len(jev.requests), browser.touched) == (3, [])
    assert "decision model" not in str(ended["receipt"]["notes"])
