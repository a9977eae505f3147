"""Separates reasoning that a model writes in tags from its answer, however the stream is cut into pieces."""

from native_host.providers.events import Reasoning, Text

_TAGS = {"<think>": "</think>", "<thinking>": "</thinking>", "<thought>": "</thought>", "[THINK]": "[/THINK]"}


class ThinkTags:
    """Only a tag that opens the reply counts, so an answer can quote one. Blank space before the answer is dropped."""

    def __init__(self) -> None:
        self._held = ""
        self._closing = ""
        self._answering = False

    def feed(self, text: str) -> list[Text | Reasoning]:
        pieces: list[Text | Reasoning] = []
        self._held += text
        while self._held:
            if self._answering:
                pieces.append(Text(self._held))
                self._held = ""
            elif self._closing:
                thought, closed, self._held = self._held.partition(self._closing)
                if not closed:
                    cut = _start_of_unfinished(self._closing, thought)
                    pieces.append(Reasoning(thought[:cut]))
                    self._held = thought[cut:]
                    break
                pieces.append(Reasoning(thought))
                self._closing = ""
            else:
                self._held = self._held.lstrip()
                if opening := next((tag for tag in _TAGS if self._held.startswith(tag)), None):
                    self._closing, self._held = _TAGS[opening], self._held.removeprefix(opening)
                elif any(tag.startswith(self._held) for tag in _TAGS):
                    break
                else:
                    self._answering = True
        return [piece for piece in pieces if piece.text]

    def flush(self) -> list[Text | Reasoning]:
        held, self._held = self._held, ""
        return [Reasoning(held) if self._closing else Text(held)] if held else []


def _start_of_unfinished(tag: str, text: str) -> int:
    start = text.rfind(tag[0], -len(tag))
    return start if start >= 0 and tag.startswith(text[start:]) else len(text)
