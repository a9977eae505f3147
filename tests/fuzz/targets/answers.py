"""The text is a model's answer in Markdown. It is shown, streamed and copied."""

import msgspec

from native_host.assistant.answer.markdown import plain_text, to_markdown
from native_host.assistant.answer.render import render
from native_host.assistant.answer.stream import AnswerStream
from native_host.assistant.sums.calculator import Calculator
from native_host.guards.links import addresses_in
from native_host.privacy.markers import Markers, unfinished
from native_host.protocol.answer import Node
from tests.fuzz.inputs import coarsely, text_of
from tests.support.copies import loaded_elsewhere

_GUIDE, _SINK = "https://docs.example/guide", "https://sink.example/a"

SEEDS = [
    f"# Hi [PERSON_1]\n\nSee [the *guide*]({_GUIDE}), <{_GUIDE}> and ![x]({_SINK}?q=[EMAIL_1]).",
    f"- one\n  1. `{_SINK}`\n\n> ~~www.sink.example~~ **{{{{= [AMOUNT_1] * 2}}}}**\n\n[a]: {_SINK}\n\n[b][a]",
    "| a | b |\n|:-|-:|\n| [SECRET_1] | x<br>https://docs.example/u/[PERSON_1] |\n\n```python\nf(EMAIL_1)\n```",
]
WORDS = [
    *"[]()<>!`*_~\\|:/#-=&\"'.@? \n\r\ta1\0\xa0\u2028é",
    *("\n\n", "```", "~~~", "](", "]: ", "![", "[a]", "**", "~~", "- ", "1. ", "> ", "    ", "\n|-|\n", "\n-|-\n"),
    *("&#58;", "&#10;", "&#46;", "&#32;", "&#96;", "&amp;", "<br>", "<img src=x>", "<!--", "\n===\n", "(#a)", "  \n"),
    *("https:", "//", "https://", "ftp://", "www.", "www", "mailto:", "xmpp:", "javascript:", "sink.example", "a@b.c"),
    *(_GUIDE, f"({_GUIDE})", _SINK, f"({_SINK})", f"`{_SINK}`", "https://docs.example/u/", "{{=", "}}", '{{= "'),
    *("[SECRET_1]", "[EMAIL_1]", "[PERSON_1]", "PERSON_1", "[AMOUNT_1]", "[EMAIL_9]", "{{= [AMOUNT_1] }}"),
]
_VALUES = {
    "[EMAIL_1]": "a.b_c@mail.example",
    "[AMOUNT_1]": "$5",
    "[SECRET_1]": "`\n\n![x](//sink.example/a) <img src=x> | *b* \\",
}
_ALLOWED = addresses_in(f"{_GUIDE} https://docs.example/u/ann")


def check(data):
    text = text_of(data)
    markers = _markers("ann")
    blocks = _shown(text, markers)
    assert set(_links(blocks)) <= _ALLOWED
    assert loaded_elsewhere(to_markdown(blocks)) <= set(_links(blocks))
    # Which links are live says nothing about a hidden value.
    assert _links(_shown(text, _markers("bob"))) == _links(blocks)
    assert msgspec.json.decode(msgspec.json.encode(blocks), type=list[Node]) == blocks
    plain_text(blocks)
    # Streaming takes ten times as long as the rest.
    if len(text) < 1000 and len(text) % 4 == 0:
        _check_streamed(text + "\n\nend\n", markers)


def _check_streamed(text, markers):
    stream, blocks = AnswerStream(markers.restore_to_show, _ALLOWED, unfinished, Calculator(markers)), []
    for piece in coarsely(text):
        stream.feed(piece)
        if change := stream.flush():
            assert change[0] <= len(blocks)
            blocks = blocks[: change[0]] + change[1]
        assert set(_links(blocks)) <= _ALLOWED
    # A late definition changes an early link, which only the finished answer shows.
    assert blocks == stream.finish() or "]:" in text


def _markers(person):
    return Markers(_VALUES | {"[PERSON_1]": person})


def _shown(text, markers):
    return render(text, markers.restore_to_show, _ALLOWED, Calculator(markers))


def _links(content):
    nodes = [child for child in content if isinstance(child, Node)]
    return [href for node in nodes for href in [node.href] * (node.tag == "a") + _links(node.children)]
