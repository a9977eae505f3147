"""Times large files from their bytes to the model's request: python -m tests.benchmarks.files"""

import base64
import csv
import io
import random
import tempfile
import time
from pathlib import Path

import psutil

from native_host.documents.reading import read
from native_host.harness.wire import Host
from native_host.privacy.choices import PrivacyChoices
from native_host.privacy.known import Rules
from native_host.privacy.redaction import redact_alone
from native_host.protocol.methods.backup import PIECE_BYTES
from tests.benchmarks.host import COMMAND, TimedModel, ordinary_page
from tests.support import files

RUNS = 3
FACT = "The lighthouse keeper's kettle is painted vermilion."
SYLLABLES = [first + second for first in "bdfghklmnprstv" for second in ("a", "el", "in", "or", "us")]


def long_pdf():
    text = " ".join(ordinary_page(1_200_000, 0).encode("ascii", "ignore").decode().split())
    return files.pdf([f"{FACT * (page == 279)} {text[page * 3000 :][:3000]}" for page in range(300)])


def customers(count=100_000):
    """Nearly every name, address, number and sum is different, which is the costly case."""
    rng = random.Random(0)

    def word(length):
        return "".join(rng.choices(SYLLABLES, k=length)).title()

    rows = [["id", "name", "email", "phone", "street", "city", "joined", "balance"]]
    for number in range(1, count + 1):
        first, last = word(2), word(3)
        phone = f"+1 {rng.choice((202, 312, 415))} {rng.randrange(200, 999)} {rng.randrange(10_000):04}"
        day = f"20{rng.randrange(10, 26)}-{rng.randrange(1, 13):02}-{rng.randrange(1, 29):02}"
        street, balance = f"{rng.randrange(1, 900)} {word(2)} Street", rng.randrange(10**6) / 100
        rows.append(
            [number, f"{first} {last}", f"{first}.{last}@example.org".lower(), phone, street, word(2), day, balance]
        )
    return rows


def as_csv(rows):
    csv.writer(output := io.StringIO()).writerows(rows)
    return output.getvalue().encode()


def processor_seconds(process):
    return sum(process.cpu_times()[:4])


def first_question(home, name, data, question):
    """In a new host, so imports and the loading of models count."""
    with Host(home, COMMAND) as host, TimedModel("Noted.") as model:
        model.connect(host.open_vault())
        process = psutil.Process(host.process.pid)
        began, used, file = time.perf_counter(), processor_seconds(process), None
        for offset in range(0, len(data), PIECE_BYTES):
            piece = base64.b64encode(data[offset : offset + PIECE_BYTES]).decode()
            file = host.call("file.write", data=piece, size=len(data), file=file, offset=offset)["file"]
        host.call("file.read", file=file, name=name)
        host.call("chat.send", space="chat", text=question, attachments=[{"kind": "file", "file": file}])
        sent = str(model.requests[-1])
        assert "@example.org" not in sent and (FACT[-20:] in sent or not name.endswith(".pdf"))
        return model.received - began, processor_seconds(process) - used


def read_and_redact(name, data):
    began, used = time.perf_counter(), processor_seconds(psutil.Process())
    text, _ = redact_alone(read(name, data, lambda *_: None).text, "private", Rules(PrivacyChoices()))
    assert "@example.org" not in text
    return time.perf_counter() - began, processor_seconds(psutil.Process()) - used


def report(name, measure):
    elapsed, processor = map(min, zip(*(measure() for _ in range(RUNS)), strict=True))
    print(f"{name:58} best {elapsed:5.1f} s   processor {processor:5.1f} s", flush=True)


if __name__ == "__main__":
    rows = customers()
    pdf, table, workbook = long_pdf(), as_csv(rows), files.xlsx({"Customers": rows})
    with tempfile.TemporaryDirectory() as folder:

        def asking(*arguments):
            return lambda: first_question(Path(tempfile.mkdtemp(dir=folder)), *arguments)

        report("300-page PDF, upload to the first request", asking("a.pdf", pdf, "What colour is the kettle?"))
        report("100,000-row CSV, upload to the first request", asking("a.csv", table, "Who joined in 2019?"))
    report("100,000-row CSV, read and all of it redacted", lambda: read_and_redact("a.csv", table))
    report("100,000-row xlsx, read and all of it redacted", lambda: read_and_redact("a.xlsx", workbook))
    narrow = as_csv(row[:4] for row in rows)
    report("The CSV without addresses and sums, read and redacted", lambda: read_and_redact("a.csv", narrow))
