"""The file in a reader's hands, and the refusals that readers share."""

from dataclasses import dataclass

from native_host.documents.document import Progress
from native_host.documents.readers.limits import MAX_CHARACTERS
from native_host.errors import Fault, SidekeepError
from native_host.language import later, say


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    data: bytes
    progress: Progress

    def refusal(self, text: str) -> SidekeepError:
        """`text` is marked with `later`, and has a field for the file's name."""
        return SidekeepError(Fault.BAD_INPUT, say(text, name=self.name))

    def damaged(self) -> SidekeepError:
        return self.refusal(later("{name} is damaged or cut short. Download or save it again."))

    def encrypted(self) -> SidekeepError:
        return self.refusal(
            later("{name} is encrypted. Open it with its password, save a copy without one, and use that.")
        )

    def too_large(self, text: str, limit: int) -> SidekeepError:
        return SidekeepError(Fault.TOO_LARGE, say(text, name=self.name, limit=limit))

    def check_length(self, characters: int) -> None:
        if characters > MAX_CHARACTERS:
            raise self.too_large(
                later("{name} holds more than {limit} million characters. Split it and try again."),
                MAX_CHARACTERS // 1_000_000,
            )
