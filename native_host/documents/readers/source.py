"""The file in a reader's hands, and the refusals that readers share."""

from dataclasses import dataclass

from native_host.documents.document import Progress
from native_host.documents.readers.limits import MAX_CHARACTERS
from native_host.errors import Fault, SidekeepError


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    data: bytes
    progress: Progress

    def refusal(self, cause: str) -> SidekeepError:
        return SidekeepError(Fault.BAD_INPUT, f"{self.name} {cause}")

    def damaged(self) -> SidekeepError:
        return self.refusal("is damaged or cut short. Download or save it again.")

    def encrypted(self) -> SidekeepError:
        return self.refusal("is encrypted. Open it with its password, save a copy without one, and use that.")

    def too_large(self, cause: str) -> SidekeepError:
        return SidekeepError(Fault.TOO_LARGE, f"{self.name} {cause}. Split it and try again.")

    def check_length(self, characters: int) -> None:
        if characters > MAX_CHARACTERS:
            raise self.too_large(f"holds more than {MAX_CHARACTERS // 1_000_000} million characters")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
