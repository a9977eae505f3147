"""The answer when no model is set up: the passages that best answer the question or stand for the whole."""

import re
from collections.abc import Sequence

from native_host.assistant.conversation import source_title
from native_host.guards.places import place_of
from native_host.guards.provenance import Outside
from native_host.language import say
from native_host.protocol.answer import Node
from native_host.retrieval.passages import is_general, main_passages, rank_passages

_QUOTES = 3
_LINK = re.compile(r"\[([^\[\]\n]{0,300})\]\(https?://[^\s()]{1,2000}\)")
_HEADING = re.compile(r"^#{1,6} ")


def quote(question: str, sources: Sequence[Outside]) -> list[Node]:
    if not sources:
        return [_paragraph(say("No model is set up yet. Set one up to chat, or attach a page to get quotes from it."))]
    if is_general(question):
        each = max(1, _QUOTES // len(sources))
        found = [(passage, source) for source in sources for passage in main_passages(source.text, each)]
        lead = say("No model is set up, so these are the opening and main passages, word for word:")
    else:
        found = [(passage, source) for source in sources for passage in rank_passages(source.text, question, _QUOTES)]
        found.sort(key=lambda pair: -pair[0].score)
        lead = say("No model is set up, so these are quotes that best match your question:")
    if not found:
        return [_paragraph(say("No model is set up, and no passage seems to answer that. Try the page's own words."))]
    blocks = [_paragraph(lead)]
    for passage, source in found[:_QUOTES]:
        lines = _LINK.sub(r"\1", source.text[passage.start : passage.end]).splitlines()
        paragraphs: list[Node | str] = [_paragraph(_HEADING.sub("", line)) for line in lines if line.strip()]
        place = place_of(source, passage.start, passage.end)
        if len(sources) > 1 or source.sections:
            origin = source_title(source.source, source.title)
            paragraphs.append(Node("p", [Node("em", [f"— {origin}, {place}" if place else f"— {origin}"])]))
        blocks.append(Node("blockquote", paragraphs))
    return blocks


def _paragraph(text: str) -> Node:
    return Node("p", [text])
