"""Keeps what was found in long files, so that each preview and question pays only for what it adds."""

import threading
from bisect import bisect_right
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import chain

from native_host.detect.spans import Kind, Span, merged
from native_host.privacy.known import Known, Rules
from native_host.privacy.mentions import Mentions, Searched
from native_host.privacy.passages import Passage
from native_host.privacy.redaction import locate

LONG_FILE = 200_000


class _Together(Mentions):
    def __init__(self, *each: Mentions) -> None:
        self._each = each

    def find(self, searched: Searched, spans: Sequence[Span] = (), may_open: bool = True) -> Iterator[Span]:
        return chain.from_iterable(each.find(searched, spans, may_open) for each in self._each)


class _Study(Known):
    """All that some files hold, read with nothing else known. It never changes."""

    def __init__(self, files: Sequence[Passage], rules: Rules, revealed: Set[str]) -> None:
        super().__init__(rules, revealed)
        self.searched: dict[str, Kind] = {}
        self.search = Mentions({})
        self.spans = dict(zip(files, locate([(each.text, each.exposure) for each in files], self), strict=True))

    def mentions(self) -> Mentions:
        self.searched = self.sought()
        self.search = Mentions(self.searched)
        return self.search


class _Informed(Known):
    """Knows what a study found, and what a conversation knew before."""

    def __init__(self, study: _Study, before: Known) -> None:
        super().__init__(before.rules, before._revealed, before._published)
        self.kinds, self.shown, self._ordinary = dict(study.kinds), study.shown | before.shown, set(study._ordinary)
        self._owners, self._plain_names, self._parts = dict(study._owners), dict(study._plain_names), dict(study._parts)
        self._study = study
        self.learn(before.kinds)

    def added(self) -> dict[str, Kind]:
        """What the study did not search for."""
        searched = self._study.searched
        return {value: kind for value, kind in self.sought().items() if searched.get(value) is not kind}

    def mentions(self) -> Mentions:
        return _Together(self._study.search, Mentions(self.added()))


@dataclass(frozen=True)
class StudyingRules(Rules):
    """Rules that keep their latest study for as long as they are held."""

    _latest: dict[object, _Study] = field(default_factory=dict, compare=False)
    _studying: threading.Lock = field(default_factory=threading.Lock, compare=False)

    def study(self, files: Sequence[Passage], revealed: Set[str]) -> _Study:
        """Send waits for a preview that is still at work, and does not start again."""
        key = tuple(files), frozenset(revealed)
        with self._studying:
            if key not in self._latest:
                self._latest.clear()
                self._latest[key] = _Study(files, self, key[1])
            return self._latest[key]


def locate_in(passages: Sequence[Passage], known: Known, revealed: Set[str]) -> tuple[dict[Passage, list[Span]], Known]:
    """The spans to hide in each passage, and all that is known after reading them."""
    files = [each for each in passages if each.sections and len(each.text) >= LONG_FILE]
    if files and isinstance(known.rules, StudyingRules):
        study = known.rules.study(files, revealed)
        informed = _Informed(study, known)
        spans = _located([each for each in passages if each not in study.spans], informed)
        if _still_holds(study, informed):
            return spans | study.spans, informed
    return _located(passages, known), known


def _located(passages: Sequence[Passage], known: Known) -> dict[Passage, list[Span]]:
    found = locate([(each.text, each.exposure) for each in passages], known)
    return {each: _with_values(each, spans, known) for each, spans in zip(passages, found, strict=True)}


def _with_values(passage: Passage, spans: list[Span], known: Known) -> list[Span]:
    """A short value, or a name that is an ordinary word, is not sought as a mention. Only its place tells."""
    values = [Span(start, end, Kind(kind)) for start, end, kind in passage.values]
    hidden = [each for each in values if not known.is_readable(each.kind, passage.text[each.start : each.end])]
    return merged([*spans, *hidden]) if hidden else spans


def _still_holds(study: _Study, informed: _Informed) -> bool:
    """Whether nothing that has been learnt since would hide more of the files."""
    if not (added := informed.added()):
        return True
    if informed.leaves_some:
        return False
    mentions = Mentions(added)
    for file, spans in study.spans.items():
        for mention in mentions.find(Searched(file.text)):
            before = bisect_right(spans, mention.start, key=lambda span: span.start)
            if not before or spans[before - 1].end < mention.end:
                return False
    return True
