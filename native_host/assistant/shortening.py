"""Cuts a label to length."""

from native_host.detect.values import find_values


def shortened(label: str, limit: int) -> str:
    """Never cut inside a value, whose first half nothing would recognise."""
    if len(label) <= limit:
        return label
    spans = find_values(label[: 2 * limit], "private")
    return label[: next((span.start for span in spans if span.start < limit < span.end), limit)]
