"""What the child tells its parent. It is plain data: the parent trusts a parser no more than the file it read."""

from typing import IO

import msgspec
from msgspec import Struct

from native_host.documents.document import Document
from native_host.documents.readers.limits import MAX_CHARACTERS
from native_host.errors import Fault

_LONGEST = 8 * MAX_CHARACTERS


class Step(Struct, tag=True):
    label: str
    done: int
    total: int


class Finished(Struct, tag=True):
    document: Document


class Refused(Struct, tag=True):
    kind: Fault
    message: str


Report = Step | Finished | Refused
_DECODER: msgspec.json.Decoder[Report] = msgspec.json.Decoder(Report)


def send(stream: IO[bytes], report: Report) -> None:
    stream.write(msgspec.json.encode(report))
    stream.write(b"\n")
    stream.flush()


def receive(stream: IO[bytes]) -> Report | None:
    line = stream.readline(_LONGEST)
    return _DECODER.decode(line) if line else None
