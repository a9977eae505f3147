"""Computes the calculations of one answer.

    calculator = Calculator(markers)
    stream = AnswerStream(markers.restore, allowed, unfinished, calculator)
    ...
    blocks = stream.finish()
    if calculator.failed: ...  # Hiding spoiled this answer: offer to reveal and retry.

Results exist only in the blocks. They are derived from hidden values, so what goes back to a model is its own text.
"""

import contextlib
import re
from functools import cached_property

from native_host.assistant.sums.evaluation import Evaluation
from native_host.assistant.sums.money import Amount, Incalculable, read_amount
from native_host.assistant.sums.syntax import parse
from native_host.language import say
from native_host.privacy.markers import MARKER_SHAPE, Markers, marker_in

_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")


class Calculator:
    def __init__(self, markers: Markers) -> None:
        self.failed: set[str] = set()
        """The calculations that were shown as their expression and a reason, for want of a result."""
        self._markers = markers
        self._results: dict[str, str] = {}
        self._amounts: dict[str, Amount] = {}

    def result(self, expression: str) -> str:
        """The text to show for what stands between the double braces. Its values are restored already."""
        if expression not in self._results:
            source = _ESCAPE.sub("", expression).strip().removeprefix("=").strip()
            try:
                self._results[expression] = Evaluation(self._amount, self._restore).text(parse(source))
            except Incalculable as reason:
                self.failed.add(expression)
                self._results[expression] = say(
                    "{expression} (not calculated: {reason})",
                    expression=self._markers.restore(source),
                    reason=str(reason),
                )
        return self._results[expression]

    def _restore(self, text: str) -> str:
        return MARKER_SHAPE.sub(lambda found: self._value(marker_in(found)), text)

    def _value(self, marker: str) -> str:
        if marker not in self._markers.values:
            raise Incalculable(say("{marker} is unknown", marker=marker))
        return self._markers.values[marker]

    def _amount(self, written: str) -> Amount:
        if written not in self._amounts:
            text = self._value(written) if written.startswith("[") else written
            self._amounts[written] = read_amount(text, self._points_in)
        return self._amounts[written]

    def _points_in(self, currency: str) -> set[str]:
        """An amount without a currency may be in any."""
        return {point for other, point in self._points if not currency or other in (currency, "")}

    @cached_property
    def _points(self) -> set[tuple[str, str]]:
        """Each currency's decimal marks, from the conversation's amounts that can be read in one way only."""
        points = set()
        for marker, value in self._markers.values.items():
            with contextlib.suppress(Incalculable):
                if marker.startswith("[AMOUNT_") and (amount := read_amount(value, _no_evidence)).style.point:
                    points.add((amount.currency, amount.style.point))
        return points


def _no_evidence(currency: str) -> set[str]:
    raise Incalculable
