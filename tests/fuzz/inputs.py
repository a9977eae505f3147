"""What the targets make of their bytes."""


def text_of(data):
    return data.decode(errors="ignore")


def as_bytes(written):
    return written if isinstance(written, bytes) else written.encode()


def cuttings(whole):
    """Two ways to cut it into pieces, the first as fine as its length allows."""
    return _cut(whole, 1 + len(whole) // 400), coarsely(whole)


def coarsely(whole):
    return _cut(whole, 2 + len(whole) % 7 + len(whole) // 20)


def _cut(whole, size):
    return [whole[start : start + size] for start in range(0, len(whole), size)]
