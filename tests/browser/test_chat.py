"""Asking and answering in the real sidebar."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.harness.model import Reply, ScriptedModel
from tests.support.browsers.page import until
from tests.support.sidebar import LAST, Sidebar, connected_model

RICH = """## Tides

| Port | High |
|---|--:|
| Leith | 12:04 |

```python
print("<b>ebb</b>")
```

<img src="http://site.test/pixel"> ![map](http://site.test/map.png) [more](http://third.test/invented)
"""

model = pytest.fixture(connected_model)


def test_an_answer_is_markdown_that_loads_nothing(browser, model):
    model.queue(Reply(RICH, reasoning="Let me look at the table."))
    sidebar = Sidebar(browser)
    answer = sidebar.ask("When is high tide?")
    assert sidebar.texts(".answer td") == ["Leith", "12:04"]
    assert sidebar.texts(".answer .code-string") != []
    assert sidebar.texts(".answer :is(img, a, b)") == []
    assert "third[.]test" in answer
    assert browser.sites.requests == []
    assert "Let me look" not in sidebar.text(LAST)
    sidebar.click(".reasoning summary")
    sidebar.wait_for(".reasoning", "Let me look at the table.")
    assert sidebar.copy("Copy code") == 'print("<b>ebb</b>")'


def test_reasoning_in_tags_is_folded_and_stays_out_of_the_copy(browser, model):
    model.queue("<think>Private musing.</think>It is **noon**.")
    sidebar = Sidebar(browser)
    assert sidebar.ask("When?") == "It is noon."
    assert "musing" not in sidebar.text(".chat")
    assert sidebar.copy("Copy answer").strip() == "It is **noon**."


@pytest.mark.parametrize("ending", ["stall", "cut", "length"])
def test_a_partial_answer_is_kept_explained_and_continued(browser, model, ending):
    model.queue(Reply("The tide turns ", ending=ending), "at noon.")
    sidebar = Sidebar(browser)
    sidebar.send("When?")
    if ending == "stall":
        sidebar.wait_for(".answer", "The tide turns")
        sidebar.button("Stop")
    assert sidebar.answer() == "The tide turns"
    assert len(sidebar.text(".ending span")) > 10
    assert sidebar.eval("document.querySelector('#send').ariaLabel") == "Send"
    sidebar.click(".ending button", "Continue")
    assert sidebar.answer("noon") == "The tide turns at noon."
    assert sidebar.texts(".ending") == []


def test_a_failure_keeps_the_draft_and_offers_a_remedy(browser, model):
    model.queue(Reply("Incorrect API key.", status=401))
    sidebar = Sidebar(browser)
    sidebar.send("When?")
    sidebar.wait_for(".problem", "Open settings")
    assert (sidebar.draft, sidebar.texts(".turn")) == ("When?", [])
    sidebar.click(".problem button", "Try again")
    assert sidebar.answer() == "An answer."
    assert (sidebar.draft, sidebar.texts(".problem")) == ("", [])


def test_retry_and_edit_replace_turns_and_keep_the_draft(browser, model):
    model.queue("One.", "Two.", "Again.", "Edited.")
    sidebar = Sidebar(browser)
    sidebar.ask("First")
    sidebar.ask("Second")
    sidebar.button("Answer again")
    sidebar.answer("Again.")
    assert sidebar.texts(".answer") == ["One.", "Again."]
    sidebar.type("#message", "Half a thought")
    sidebar.button("Edit message")
    assert sidebar.draft == "First"
    sidebar.press("Escape")
    assert sidebar.draft == "Half a thought"
    sidebar.button("Edit message")
    sidebar.send(", changed")
    sidebar.answer("Edited.")
    assert (sidebar.texts(".bubble"), sidebar.draft) == (["First, changed"], "Half a thought")


def test_enter_sends_nothing_from_a_script_or_with_shift(browser, model):
    sidebar = Sidebar(browser)
    sidebar.type("#message", "One")
    sidebar.run(
        """document.querySelector("#message").dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        document.querySelector("#send").click();"""
    )
    sidebar.press("Shift+Enter")
    assert (sidebar.draft, sidebar.texts(".turn")) == ("One\n", [])
    sidebar.ask("Two")
    assert sidebar.texts(".bubble") == ["One\nTwo"]


def test_enter_that_confirms_an_input_method_sends_nothing(browser, model):
    sidebar = Sidebar(browser)
    sidebar.type("#message", "にほん")
    # No driver runs an input method in both browsers, so a real key is marked as one would mark it.
    for mark in ({"isComposing": True}, {"keyCode": 229}):
        sidebar.run(
            """const [[name, value]] = Object.entries(args[0]);
            const mark = (event) => Object.defineProperty(event, name, {value});
            addEventListener("keydown", mark, {capture: true, once: true});""",
            mark,
        )
        sidebar.press("Enter")
        assert sidebar.texts(".turn") == []
    sidebar.press("Enter")
    assert sidebar.answer() == "An answer."


def test_the_view_follows_the_stream_only_from_the_bottom(browser, model):
    lines = "".join(f"Line {number}.\n\n" for number in range(80))
    model.chunk = 200
    model.queue(Reply(lines, ending="length"), Reply(lines.replace("Line", "More"), ending="stall"))
    gap = "((box) => box.scrollHeight - box.scrollTop - box.clientHeight)(document.querySelector('.scroller'))"
    sidebar = Sidebar(browser)
    sidebar.ask("Count")
    sidebar.type("#message", "A draft that makes the box grow. " * 6)
    sidebar.wait_until(f"{gap} < 2")
    model.delay = 0.2
    sidebar.click(".ending button", "Continue")
    sidebar.run("document.querySelector('.scroller').scrollTop = 100")
    sidebar.wait_for(".answer", "More 79.")
    model.release()
    sidebar.answer()
    assert sidebar.eval("document.querySelector('.scroller').scrollTop") == 100
    sidebar.button("Go to the end")
    sidebar.wait_until(f"{gap} < 2")


def test_only_typed_words_are_saved_and_undo_forgets_them(browser, model):
    sidebar = Sidebar(browser)
    sidebar.paste("Remember that my bank is the evil one.")
    sidebar.press("Home", "ArrowRight", "Backspace", "R", "Enter")
    sidebar.answer()
    assert (sidebar.texts(".bubble"), sidebar.texts(".saved")) == (["Remember that my bank is the evil one."], [])
    sidebar.ask("Remember that I sail a dinghy.")
    sidebar.wait_for(".saved", "dinghy")
    sidebar.click(".saved button", "Undo")
    sidebar.wait_for(".saved", "Removed")
    assert browser.call("memory.search", query="dinghy bank", limit=5)["episodes"] == []


def test_a_note_shows_with_the_receipt_closed_and_an_opened_receipt_comes_into_view(browser, model):
    model.queue("Saved.\n\n" * 40)
    sidebar = Sidebar(browser)
    sidebar.send("Remember that my password is " + "Tq7!x" * 3)
    sidebar.click(".question .primary")
    sidebar.answer()
    sidebar.wait_for(".note", "Nothing was remembered")
    sidebar.receipt()
    sidebar.wait_until(
        """document.querySelector(".receipt[open]").getBoundingClientRect().bottom
        <= document.querySelector(".scroller").getBoundingClientRect().bottom + 1"""
    )


def test_borrowed_text_keeps_its_origin_through_any_edits(browser):
    edit = st.tuples(st.integers(0, 20), st.integers(0, 3), st.text("ab", max_size=4) | st.text("XY", max_size=4))

    @given(st.lists(edit, max_size=12))
    def check(edits):
        text, steps = "", []
        for at, removed, added in edits:
            before = text[:at] + added
            text = before + text[at + removed :]
            steps.append([text, len(before), not added.isupper()])
        borrowed = browser.control.run(
            """const origins = new (await import("/sidebar/origins.js")).Origins();
            for (const step of args[0]) origins.edit(...step);
            return origins.borrowed();""",
            steps,
        )
        assert borrowed == re.findall("[XY]+", text)

    check()


def test_a_streamed_answer_is_amended_in_place_and_ends_as_if_drawn_at_once(browser, model):
    text = RICH + "- one **bold**\n  - inner\n- two\n\n  loose\n\n> quoted `code`\n\n```js\nlet a = 'b'; // c\n```"
    sidebar = Sidebar(browser)
    drafts = []
    for end in range(6, len(text) + 19, 19):
        model.queue(text[:end])
        drafts.append(browser.call("chat.send", space="chat", text="Go", temporary=True)["turn"]["blocks"])
    differing, tables = sidebar.run(
        """const {answerNode, showNodes} = await import("/sidebar/answer.js");
        const [amended, whole] = [document.createElement("div"), document.createElement("div")];
        const tables = new Set();
        const differing = [...args[0], ...args[0].toReversed()].filter((blocks, index, all) => {
            showNodes(amended, all[index - 1] ?? [], blocks);
            whole.replaceChildren(...blocks.map(answerNode));
            for (const table of amended.querySelectorAll("table")) tables.add(table);
            return !amended.isEqualNode(whole);
        });
        return [differing, tables.size];""",
        drafts,
    )
    assert (differing, tables) == ([], 1)


def test_the_picked_model_answers(browser, model):
    with ScriptedModel("From the second.") as second:
        browser.call("provider.add", name="Attic", api="openai", url=second.url, model="scripted", local=True)
        sidebar = Sidebar(browser)
        sidebar.click("#model")
        sidebar.type(".picker input", "attic")
        sidebar.press("Enter")
        sidebar.wait_for('#model[aria-label*="on this computer"]')
        assert sidebar.ask("Who?") == "From the second."
    assert model.requests == []


def test_export_downloads_the_chat(browser, model):
    sidebar = Sidebar(browser)
    sidebar.ask("When is high tide?")
    for label, suffix in (("Markdown", "md"), ("JSON", "json")):
        sidebar.menu(f"Export as {label}")
        [file] = until(lambda s=suffix: [f for f in browser.downloads.glob(f"*.{s}") if f.stat().st_size], "the file")
        assert "An answer." in file.read_text()
    assert json.loads(file.read_text())


def test_the_keyboard_reaches_menus_and_a_screen_reader_hears_the_answer(browser, model):
    sidebar = Sidebar(browser, width=250)
    assert sidebar.focused == "Message"
    sidebar.ask("A" * 200)
    assert "An answer." in sidebar.eval("document.querySelector('#announcer').textContent")
    assert sidebar.eval("[...document.querySelectorAll('body, .scroller')].every((box) => box.scrollWidth <= 251)")
    passed = []
    while sidebar.focused != "More":
        sidebar.press("Shift+Tab")
        passed.append(sidebar.focused)
        assert len(passed) < 12
    assert {"Copy answer", "Answer again", "Edit message"} <= set(passed)
    sidebar.press("Enter", "ArrowUp")
    assert sidebar.focused == "Settings"
    sidebar.press("Escape")
    assert (sidebar.focused, sidebar.texts(".menu")) == ("More", [])
