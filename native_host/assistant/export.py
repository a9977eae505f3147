"""A conversation as a file. Answers come from the filtered tree, and all other text stays text."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from native_host.assistant.answer.citations import with_sources
from native_host.assistant.answer.markdown import to_markdown
from native_host.assistant.conversation import source_title
from native_host.language import say
from native_host.protocol.answer import Node
from native_host.protocol.methods.conversation import Exported
from native_host.protocol.turns import Read, Turn


def export(title: str, turns: Sequence[Turn], format: str) -> Exported:
    name = "-".join(re.findall(r"\w+", title.lower()))[:60].strip("-")
    name = f"sidekeep-{name}" if name else "sidekeep"
    if format == "json":
        document = msgspec.json.encode({"title": title, "turns": [_plain(turn) for turn in turns]})
        return Exported(f"{name}.json", msgspec.json.format(document).decode() + "\n")
    blocks = [Node("h1", [title])]
    for turn in turns:
        blocks.append(Node("h2", [say("You")]))
        blocks += [Node("p", [line]) for line in turn.text.splitlines() if line.strip()]
        blocks += [
            Node("p", [Node("em", [say("Attached: {title}", title=source_title(read.source, read.title))])])
            for read in _attached(turn)
        ]
        blocks += [Node("h2", [turn.model or say("Quotes")]), *with_sources(turn.blocks, turn.citations)]
    return Exported(f"{name}.md", to_markdown(blocks) + "\n")


def _attached(turn: Turn) -> list[Read]:
    return [read for read in turn.receipt.read if read.source not in ("library", "result")]


def _plain(turn: Turn) -> dict[str, object]:
    return {
        "at": datetime.fromtimestamp(turn.at, UTC).isoformat(timespec="seconds"),
        "message": turn.text,
        "attached": [{"title": read.title, "url": read.url} for read in _attached(turn)],
        "model": turn.model,
        "answer": turn.answer,
        "citations": turn.citations,
        "ending": turn.ending,
    }
