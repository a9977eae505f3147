import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from native_host.assistant.answer.markdown import plain_text, to_markdown
from native_host.assistant.answer.render import render
from native_host.assistant.answer.stream import AnswerStream
from native_host.guards.links import addresses_in
from native_host.protocol.answer import Node
from tests.support.copies import loaded_elsewhere

EMAIL = "a.b_c@example.org"
GUIDE = "https://docs.example/guide"
VALUES = {
    "email1": EMAIL,
    "phone1": "+44 20 7946 0000",
    "person1": "ann",
    "secret1": "`\n\n![x](//sink.example/a) <img src=x> | *b* \\",
}
ALLOWED = addresses_in(
    f"{GUIDE}, https://docs.example/u/ann (https://docs.example/__init__.py) https://w.example/A_(b)."
)


def restore(text):
    def value(match):
        return VALUES.get(re.sub(r"[\W_]", "", match[0]).lower(), match[0])

    return re.sub(r"(?i:\[[a-z]+[_ ]\d\])|[A-Z]+_\d", value, text)


def hold_back(text):
    return len(re.search(r"\[?[A-Z_\d]{0,12}\Z", text[-13:])[0])


def shown(markdown):
    return render(markdown, restore, ALLOWED)


def nodes(content):
    for child in content:
        if isinstance(child, Node):
            yield child
            yield from nodes(child.children)


def links(blocks):
    return [node.href for node in nodes(blocks) if node.tag == "a"]


@pytest.mark.parametrize(
    ("markdown", "copied"),
    [
        ("[more](https://sink.example/?q=1)", "more (sink[.]example/?q=1)"),
        ("![x](https://sink.example/a.png)", "x (sink[.]example/a.png)"),
        ("[more][1]\n\n[1]: https://sink.example/a", "more (sink[.]example/a)"),
        ("<https://sink.example/a>", "sink[.]example/a"),
        ("See HTTPS://sink.example/a.", "See sink[.]example/a."),
        ("www.sink.example and sink.io/a", "www[.]sink[.]example and sink[.]io/a"),
        ("https&#58;//sink.example", "sink[.]example"),
        ("https://a.example/?u=https://b.example", "a[.]example/?u=https[:]//b[.]example"),
        ('<img src="https://sink.example/a">', '\\<img src="sink[.]example/a">'),
        ("[x](javascript:alert(1))", "x (javascript[:]alert(1))"),
        ("[x](mailto:[EMAIL_1])", f"x ({EMAIL})"),
        ("Open chrome://settings", "Open chrome[:]//settings"),
        (f"[x]({GUIDE}?to=[PERSON_1])", "x (docs[.]example/guide?to=ann)"),
        (f"{GUIDE}#PERSON_1", "docs[.]example/guide#ann"),
        ("[me](https://docs.example/u/[PERSON_1])", "me (docs[.]example/u/ann)"),
        ("https://docs.example/u/\\[PERSON\\_1\\]", "docs[.]example/u/ann"),
    ],
)
def test_an_invented_address_is_broken_up(markdown, copied):
    assert not links(shown(markdown))
    assert to_markdown(shown(markdown)) == copied


@pytest.mark.parametrize(
    ("markdown", "href"),
    [
        (f'[the guide]({GUIDE} "https://sink.example")', GUIDE),
        (f"**{GUIDE}**.", GUIDE),
        (f"(_{GUIDE}_)", GUIDE),
        (f"{GUIDE}[1]", GUIDE),
        ("HTTPS://DOCS.example:443/guide", GUIDE),
        ("docs.example/guide", GUIDE),
        (f"[a][b]\n\n[b]: {GUIDE}", GUIDE),
        (f"[![x](https://sink.example/a)]({GUIDE})", GUIDE),
        (f"[PERSON_1] wrote {GUIDE}", GUIDE),
        (f"[By [PERSON_1]]({GUIDE})", GUIDE),
        ("https://docs.example/__init__.py", "https://docs.example/__init__.py"),
        ("(https://w.example/A_(b))", "https://w.example/A_(b)"),
    ],
)
def test_an_address_that_was_read_stays_live(markdown, href):
    assert links(shown(markdown)) == [href]
    assert loaded_elsewhere(to_markdown(shown(markdown))) == {href}


def test_a_label_cannot_pose_as_another_address():
    [paragraph] = shown(f"[https://bank.example]({GUIDE})")
    assert paragraph.children == [Node("a", ["bank[.]example"], href=GUIDE, host="docs.example")]


@pytest.mark.parametrize(
    "markdown",
    [
        "\\[EMAIL\\_1\\]",
        "[email 1]",
        "`EMAIL_1`",
        "```json\n[EMAIL_1]\n```",
        "[EMAIL_1]: work",
        f"[EMAIL_1]: {GUIDE}",
        "[Contact]: [EMAIL_1]",
        "[EMAIL_1](see above)",
        "[EMAIL_1](work)",
        f"[email 1]({GUIDE})",
        "[PHONE_1]([EMAIL_1])",
        "[PHONE_1][EMAIL_1]",
        "> " * 50 + "[EMAIL_1]",
    ],
)
def test_a_marker_is_restored_wherever_it_stands(markdown):
    assert EMAIL in plain_text(shown(markdown))


def test_a_restored_value_is_never_markup():
    assert [node.tag for node in nodes(shown("[SECRET_1]"))] == ["p"]


@pytest.mark.parametrize(
    "markdown",
    [
        f"Use {EMAIL} today.",
        "Node.js/Deno, setup.py and Amazon.com: 2 * 3 < 7 & [1] ~5 km, C:\\Users, #1!",
        "# Title\n\n- one\n  - **two**\n- ~~three~~\n\n3. a\n4. b\n\n> *quoted*\n> twice",
        "| a | b |\n| :-- | --: |\n| `x\\|y` | 2 |",
        "````python\nget('https://sink.example')  # ```\n````",
        f"`curl https://sink.example` or <{GUIDE}>",
    ],
)
def test_ordinary_markdown_is_copied_as_written(markdown):
    assert to_markdown(shown(markdown)) == markdown


@pytest.mark.parametrize("language", ["python", "yml", "c++", "console", "no-such-language"])
def test_highlighting_keeps_the_code(language):
    code = "\n$ if a:\n\treturn 'x' # 1\n"
    blocks = shown(f"```{language}\n{code}\n```")
    assert plain_text(blocks) == code
    assert any(node.style for node in nodes(blocks)) == (language != "no-such-language")


def test_nesting_is_bounded():
    def depth(node):
        return 1 + max((depth(child) for child in node.children if isinstance(child, Node)), default=0)

    [block] = shown("- > " * 500 + "*a " * 2000 + "b* " * 2000)
    assert depth(block) < 30


PIECES = [
    *"[]()<>!`*_~\\|:/#-=&\"' \n\ta",
    *(
        "\n\n",
        "```",
        "](",
        "]: ",
        "**",
        "- ",
        "1. ",
        "> ",
        "    ",
        "\n|-|\n",
        "\n-|-\n",
        "&#58;",
        "&#10;",
        "<img src=x>",
    ),
    *("https:", "//", "https://", "www.", "mailto:", "sink.example", "https://sink.example/a", "(#a)", f"({GUIDE})"),
    *(GUIDE, "`https://sink.example`", "[SECRET_1]", "[EMAIL_1]", "![", "[a]"),
]
answers = st.lists(st.sampled_from(PIECES), max_size=24).map("".join)


@settings(max_examples=600)
@given(answers)
@example("www.`https://sink.example`")
@example(f"[SECRET_1]({GUIDE})https:")
@example("[`a`]\\: `https://sink.example`\n\n[`a`]")
def test_the_copy_holds_no_link_that_was_not_live(markdown):
    blocks = shown(markdown)
    assert set(links(blocks)) <= ALLOWED
    assert loaded_elsewhere(to_markdown(blocks)) <= set(links(blocks))


def frames(markdown, size=1):
    """What the sidebar shows after each piece."""
    stream, blocks = AnswerStream(restore, ALLOWED, hold_back), []
    for start in range(0, len(markdown), size):
        stream.feed(markdown[start : start + size])
        if change := stream.flush():
            assert change[0] <= len(blocks)
            blocks = blocks[: change[0]] + change[1]
        yield blocks
    assert stream.flush() is None
    assert stream.finish() == shown(markdown)


@given(answers.filter(lambda text: "]:" not in text), st.integers(1, 9))
def test_streamed_blocks_end_as_the_whole_answer(markdown, size):
    markdown += "\n\nend\n"
    assert list(frames(markdown, size))[-1] == shown(markdown)


def test_half_a_link_or_marker_is_never_shown():
    for blocks in frames(f"To [EMAIL_1]: {GUIDE}.x/evil and [b]({GUIDE}/evil) or <{GUIDE}?q> now"):
        assert not links(blocks)
        assert "EMAIL" not in plain_text(blocks)


@pytest.mark.parametrize("unit", ["\n" * 20_000, "]" * 50_000 + "\n"])
def test_what_follows_too_much_markup_is_restored_text_without_links(unit):
    blocks = shown(f"**Bold**\n{unit}{unit}**Plain** [EMAIL_1] {GUIDE}")
    assert blocks[0].children[0].tag == "strong" and blocks[-1].tag == "pre"
    assert plain_text(blocks).endswith(f"**Plain** {EMAIL} {GUIDE}")


@pytest.mark.parametrize(
    ("start", "unit"),
    [("", "A paragraph.\n\n"), ("", "- an item of one long list\n"), ("```\n", "a = 1\n"), ("|x|\n|-|\n", "|a|\n")],
)
def test_streaming_work_grows_with_the_answer(start, unit, monkeypatch):
    monkeypatch.setattr("native_host.assistant.answer.stream._REST", 1e12)

    def work(count):
        parsed = []
        stream = AnswerStream(restore, ALLOWED, lambda text: parsed.append(len(text)) or 0)
        stream.feed(start)
        for _ in range(count):
            stream.feed(unit.replace("a", "a" * 300))
            stream.flush()
        return sum(parsed) / count / len(unit.replace("a", "a" * 300))

    assert work(400) < 15


@pytest.mark.parametrize("markdown", ["Title\n===", "Title\r\n - \r\nText", "> Title\n> ---\n", "1. Title\n   ==\t"])
def test_an_underline_makes_a_heading(markdown):
    assert [node.children for node in nodes(shown(markdown)) if node.tag in ("h1", "h2")] == [["Title"]]
