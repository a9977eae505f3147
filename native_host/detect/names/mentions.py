"""The parts of a name that give it away when they appear alone."""

from native_host.detect.spans import Kind


def parts_of(name: str, kind: Kind) -> list[str]:
    words = name.split()
    return words[-1:] if kind is Kind.PERSON and len(words) > 1 else []
