import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from native_host.assistant.answer.citations import open_citation, with_sources
from native_host.assistant.answer.markdown import plain_text, to_markdown
from native_host.assistant.answer.render import render
from native_host.assistant.answer.stream import AnswerStream
from native_host.assistant.citing import Citer
from native_host.assistant.conversation import Conversation
from native_host.guards.provenance import Outside, Section
from native_host.privacy.exchange import Excerpt, Exchange, Window


def paged(title, *pages):
    sections = tuple(Section(at, f"page {at + 1}") for at in range(len(pages)))
    return Outside("file", "\n".join(pages), "private", title, "", sections)


REPORT = paged("report.pdf", "Owls hunt.", "Bees dance.", "Eels migrate.", "Yaks graze.")
SHEETS = (Section(0, "sheet 1", "row", name="Fruit"), Section(3, "sheet 2", "row", name="Nuts"))
BOOK = Outside("file", "name\napple\npear\nname\npecan\nwalnut", "private", "stock.xlsx", "", SHEETS)
CODE = Outside("file", "\n".join(f"x{n}" for n in range(1, 21)), "private", "a.py", "", (Section(0, unit="line"),))
NOTES = [Outside("library", text, "private", "Notes", "", (Section(0, name="page 9"),)) for text in ("A.", "B.", "C.")]


def citer(*sources, ranges=None, space="pdf"):
    excerpts = tuple(Excerpt(at, ranges or ((0, len(each.text)),), ()) for at, each in enumerate(sources))
    exchange = Exchange("", excerpts, "?", (), Window())
    return Citer(replace(Conversation.start(space, "", True), sources=sources, exchanges=(exchange,)))


def cited(markdown, citing):
    blocks = citing.cite(render(markdown, str, ()))
    return to_markdown(blocks), [(each.place, each.text) for each in citing.citations_in(blocks)]


@pytest.mark.parametrize("written", ["[page 2]", "(p. 2)", "[Page 2]", "(page 2)", "【page 2】", r"\[p.2\]"])
def test_a_page_is_cited_however_it_is_spelt(written):
    assert cited(f"**So** {written}.", citer(REPORT)) == ("**So** [1].", [("page 2", "Bees dance.")])


@pytest.mark.parametrize("written", ["[pages 3-4]", "(pp. 3–4)", "[page 3, page 4]", "[pages 3 and 4]"])
def test_each_page_of_several_is_a_citation(written):
    assert cited(written, citer(REPORT)) == ("[1][2]", [("page 3", "Eels migrate."), ("page 4", "Yaks graze.")])


@pytest.mark.parametrize(
    "written",
    [
        "[page 5]",
        "[pages 4-5]",
        "[pages 3-1]",
        "[pages 1-9999999]",
        "[1]",
        "[line 1]",
        "`[page 1]`",
        "```\n[page 1]\n```",
    ],
)
def test_code_and_places_that_do_not_exist_stay_as_written(written):
    assert cited(written, citer(REPORT)) == (written, [])


def test_only_what_the_model_was_given_can_be_cited():
    citing = citer(REPORT, ranges=((0, 10), (23, 27)))
    assert cited("[page 2] [page 3]", citing) == ("[page 2] [1]", [("page 3", "Eels")])
    assert cited("[line 9]", citer(CODE, ranges=((0, 12),))) == ("[line 9]", [])


def test_a_rewritten_text_keeps_its_own_references():
    assert cited("(p. 2)", citer(REPORT, space="improve")) == ("(p. 2)", [])


def test_rows_and_lines_are_counted_from_their_label():
    assert cited("[sheet 2, row 3]", citer(BOOK))[1] == [("sheet Nuts, row 3", "walnut")]
    assert cited("[sheet 2, row 4]", citer(BOOK))[1] == []
    assert cited("[lines 12-13]", citer(CODE))[1] == [("lines 12 to 13", "x12\nx13")]


def test_passages_keep_their_numbers_and_pages_follow_them():
    text, found = cited("a [1, 3] b [page 1] c [4] (2)", citer(*NOTES, REPORT))
    assert text == "a [1][3] b [4] c [4] (2)"
    assert found == [("page 9", "A."), ("page 9", "C."), ("page 1", "Owls hunt.")]


def test_the_claim_tells_which_file_and_which_part_of_a_long_page():
    other = paged("other.pdf", "Filler goes here. " * 400 + "The ferry leaves at noon. " + "More of it. " * 400)
    assert cited("Owls hunt [page 1]", citer(REPORT, other))[1] == [("page 1", "Owls hunt.")]
    [(_, text)] = cited("The ferry is at noon [page 1]", citer(other, REPORT))[1]
    assert "The ferry leaves at noon." in text and len(text) <= 1502


def test_a_title_stays_text_among_the_sources():
    citing = citer(paged("![x](https://evil.example/a.png)\n# <b>", "Owls hunt."))
    blocks = citing.cite(render("So [page 1]", str, ()))
    copied = to_markdown(with_sources(blocks, citing.citations_in(blocks)))
    assert copied.endswith(r"- [1] ![x]\(https://evil.example/a.png) # \<b>, page 1")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 6), min_size=1, max_size=8))
def test_a_stream_never_shows_half_a_citation_or_changes_a_number(sizes):
    answer = "Eels [page 3], owls (p. 1).\n\n- Yaks [pages 3-4]\n- Nuts [sheet 2, row 2] too"
    citing, stream = citer(REPORT, BOOK), AnswerStream(str, (), open_citation)
    shown, frames, at = [], [], 0
    while at < len(answer):
        size = sizes[at % len(sizes)]
        stream.feed(answer[at : at + size])
        at += size
        if update := stream.flush():
            shown[update[0] :] = citing.cite(update[1])
            frames.append(plain_text(shown).strip())
    final = plain_text(citing.cite(stream.finish()))
    assert final == "Eels 1, owls 2.\n\nYaks 13\nNuts 4 too" and all(map(final.startswith, frames))
