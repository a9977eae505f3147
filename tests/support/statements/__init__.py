"""Model-written messages, labelled by what memory should keep of them."""

from pathlib import Path
from typing import NamedTuple

from native_host.memory.statements import stated


class Score(NamedTuple):
    found: list[str]
    missed: list[str]
    wrong: list[str]
    messages: int

    @property
    def precision(self):
        return len(self.found) / (len(self.found) + len(self.wrong))

    @property
    def recall(self):
        return len(self.found) / (len(self.found) + len(self.missed))


def score(half):
    lines = Path(__file__).with_name(f"{half}.txt").read_text(encoding="utf-8").splitlines()[1:]
    result = Score([], [], [], len(lines))
    for line in lines:
        word, _, message = line[2:].replace("\\n", "\n").rpartition(" | ")
        kept = stated(message)
        if word:
            (result.found if any(word in each for each in kept) else result.missed).append(message)
        elif kept:
            result.wrong.append(message)
    return result
