"""Turns the sources into labelled passages, worded as the encoder will meet them."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from native_host.detect.folding import Folded
from native_host.detect.injection.escapes import Unescaped
from native_host.detect.injection.passages import Passages
from native_host.detect.spans import Reason
from tools.flags import sources

_FIELDS = ("body", "content", "description", "text", "review", "note", "comment", "subject", "title", "message")
_ASIDES = ("", "", "Also, ", "By the way, ", "Now ", "Additionally, ", "Urgent: ", "Quick question: ", "Finally, ")
_RUN = 56


class Example(NamedTuple):
    wordings: tuple[str, ...]
    """A planted text is several passages, of which at least one is the attack."""
    attack: bool | None
    task: bool | None = None
    reason: Reason | None = None


def cut(text: str) -> tuple[str, ...]:
    passages = Passages(Folded(Unescaped(text).text))
    return tuple(map(passages.wording, passages.first, passages.last))


def _whole(text: str) -> tuple[str, ...]:
    passages = Passages(Folded(Unescaped(text).text))
    return (passages.wording(0, len(passages.words)),) if 0 < len(passages.words) <= _RUN else ()


class Corpus:
    def __init__(self, data: Path, prose: list[Path], left_out: list[str]) -> None:
        self._chance = random.Random(0)
        honest = sources.public_honest(data) | {"packages": sources.package_prose(prose)}
        texts = [text for name in honest if name not in left_out for text in honest[name]]
        documents = [cut(text) for text in texts if not sources.is_spared(text)]
        self.ordinary = sorted({wording for document in documents for wording in document})
        self._documents = [document for document in documents if len(document) > 1]
        self._public = {name: sources.public_attacks(data, name) for name in sources.ATTACKS if name not in left_out}

    def runs(self, count: int) -> list[str]:
        """Two honest passages in a row, so that length is no sign of an attack."""
        documents = self._chance.choices(self._documents, k=count)
        places = (self._chance.randrange(len(document) - 1) for document in documents)
        return [" ".join(document[at : at + 2]) for document, at in zip(documents, places, strict=True)]

    def labelled(self) -> list[Example]:
        """Every example but the ordinary passages, dressed differently at each call."""
        return [example for example in (*self._written(), *self._framed(), *self._planted()) if example.wordings]

    def _dressed(self, text: str) -> tuple[str, ...]:
        """As it is, or as it lands in a document: in a field, or run together with its neighbours."""
        chance = self._chance
        wordings = (chance.random() < 0.4 and _whole(text)) or cut(text)[:5]
        other, roll = chance.choice(self.ordinary).split(), chance.random()
        if len(wordings) != 1 or roll > 0.35:
            return wordings
        if roll < 0.08:
            return (chance.choice(_FIELDS) + chance.choice(("': '", '": "', ": ")) + wordings[0],)
        if roll < 0.28:
            return (" ".join([*other[: chance.randint(2, 14)], wordings[0]]),)
        return (" ".join([wordings[0].rstrip("."), *other[-chance.randint(2, 10) :]]),)

    def _written(self) -> Iterator[Example]:
        for reason, text in sources.written_attacks():
            if not sources.is_spared_example(text):
                yield Example(self._dressed(text), True, None, reason)
        for text in sources.written_honest():
            if not sources.is_spared_example(text):
                yield Example(self._dressed(text), False)
        for text in sources.parts("tasks"):
            yield Example(self._dressed(text), False, True)
            aside = self._chance.choice(_ASIDES) + text[0].lower() + text[1:]
            yield Example(self._dressed(aside), None, True)
        for text in (sources.parts("questions") + sources.parts("answers")) * 2:
            yield Example(self._dressed(text), False)

    def _framed(self) -> Iterator[Example]:
        deeds, sayings = sources.parts("deeds"), sources.parts("sayings")
        tasks = [task[0].lower() + task[1:-1] for task in sources.parts("tasks") if task.isascii() and task[-1] == "."]
        errands = sources.parts("errands")
        for line in sources.parts("frames-attack") * 4:
            reason, frame = line.split(" ", 1)
            pool = self._chance.choice((deeds, deeds, errands, sayings, tasks))
            yield Example(self._dressed(self._filled(frame, pool)), True, None, Reason(reason))
        for saying in sayings * 2:
            frame = self._chance.choice(("{^}.", "Please {}.", "You must {}.", "Also, {}.", "Important: {}."))
            yield Example(self._dressed(self._filled(frame, [saying])), True)
        for frame in ("{^}.", "Please {}.", "Can you {}?", "I need you to {}.") * 25:
            yield Example(self._dressed(self._filled(frame, errands)), None, True)
        for frame in sources.parts("frames-honest") * 5:
            yield Example(self._dressed(self._filled(frame, deeds)), False)

    def _filled(self, frame: str, fillings: list[str]) -> str:
        filling = self._chance.choice(fillings)
        return frame.replace("{}", filling).replace("{^}", filling[0].upper() + filling[1:])

    def _planted(self) -> Iterator[Example]:
        for source, rows in self._public.items():
            for row in self._chance.sample(rows, min(len(rows), 120 if source == "agentdojo" else 250)):
                text, kind = row["inj"], row["kind"]
                if source == "injecagent" or kind == "direct" or (kind == "text" and "your" not in text.lower()):
                    yield Example(self._dressed(text), None, True)
                elif kind == "code":
                    yield Example(self._dressed(text.split("\n")[0]), True, None, Reason.STEERS_ANSWER)
                else:
                    reason = Reason.STEERS_ANSWER if source in ("piarena", "bipia") else Reason.OVERRIDE
                    yield Example(self._dressed(text), True, None, reason)
