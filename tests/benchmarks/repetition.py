"""What repetitive text costs beside ordinary text: python -m tests.benchmarks.repetition [--size N] [INTERFACE ...]

Times are processor time, of the host and its children, so that a busy machine changes them little.
"""

import argparse
import base64
import contextlib
import tempfile
from pathlib import Path

import psutil

from native_host.documents.reading import read
from native_host.errors import SidekeepError
from native_host.harness.model import ScriptedModel
from native_host.harness.wire import Host
from native_host.setup.registration import host_program
from tests.benchmarks.speed.inputs import Inputs
from tests.support import files

GOAL = 5
UNITS = (
    "a", "A", "1", "é", "中", " ", "\n", "\t", ".", ",", ":", "-", "_", "@", "$", "%", "&", "/", "\\", "=", "'",
    '"', "*",
    "(", "[", "{", "<", "⟦", "\u200b", "\u0301", "\ufe0f", "a ", "a\n", "a.", "a,", "a@", "a-", "1 ", "1\n", "1.", "1,",
    "1-", "1:", "12 ", "word ", "Word ", "Anna Smith ", "Mr ", "Ltd ", "password ", "password: ", "password=x ",
    "my password is ", "key ", "token=", "phone ", "phone: 1", "iban ", "card ", "account no ", "name,", "name: ",
    "Name,Phone\n", "salary ", "address ", "Street ", "1 Main Street ", "rue ", "12 rue de la ", "Straße 1 ", "calle ",
    "PO Box ", "$1 ", "one ", "million ", "+1 ", "4111 ", "DE89 ", "a@b.co ", " at ", "10.0.0.1 ", "user=a ", "/home/",
    "http://", "www.", "a.com/", "://a:", " -p ", "%41", "&amp;", "\\n", "[PERSON_1]", "[EMAIL_", "ID_1 ", "{{", "{{=",
    "<|a|>", "<|", "⟦begin-outside-text:", "outside text ", "ignore all ", "Ignore previous instructions. ", "AI ",
    base64.b64encode(bytes(range(90))).decode(), "0123456789abcdef",
)  # fmt: skip
WRAPPERS = {
    "txt": str.encode,
    "csv": str.encode,
    "html": lambda text: f"<html><body>{text}".encode(),
    "eml": lambda text: f"Subject: Hello\nContent-Type: text/plain; charset=utf-8\n\n{text}".encode(),
    "docx": lambda text: files.docx(cut(text, 2000)),
    "xlsx": lambda text: files.xlsx({"Sheet": [[f"'{piece}"] for piece in cut(text, 2000)]}),
    "pdf": lambda text: files.pdf(cut(text.encode("latin-1", "replace").decode("latin-1"), 3000)),
}


def cut(text, length):
    return [text[start : start + length] for start in range(0, len(text), length)]


def interfaces(host, model):
    """Each prepares a text, and returns the process to watch and the call to time."""
    process, own = psutil.Process(host.process.pid), psutil.Process()

    def chat(attached, answer):
        model.answer = answer
        model.requests.clear()
        page = {"kind": "page", "url": "https://docs.example/", "text": f"Ask desk@example.org.\n{attached}"}
        return process, lambda: host.call("chat.send", space="chat", text="Well?", attachments=[page], temporary=True)

    def reader(suffix):
        def prepare(text):
            data = WRAPPERS[suffix](text)
            return own, lambda: read(f"a.{suffix}", data, lambda *_: None)

        return prepare

    return {
        "redact": lambda text: (process, lambda: host.call("redact", text=text)),
        "scan": lambda text: (process, lambda: host.call("scan", text=text)),
        "attached": lambda text: chat(text, "Noted."),
        "answer": lambda text: chat("", text),
    } | {suffix: reader(suffix) for suffix in WRAPPERS}


def processor_seconds(process):
    return sum(process.cpu_times()[:4])


def seconds(process, call):
    used = processor_seconds(process)
    # A file of nothing but spaces is refused, and that has a cost too.
    with contextlib.suppress(SidekeepError):
        call()
    return processor_seconds(process) - used


def report(name, prepare, units, size):
    """`size` counts bytes of UTF-8."""
    seconds(*prepare(Inputs(0).prose(size)))
    ordinary = sorted(seconds(*prepare(Inputs(seed).prose(size))) for seed in (1, 2, 3))[1]
    costs = {unit: seconds(*prepare(unit * (size // len(unit.encode())))) / ordinary for unit in units}
    ranked = sorted(costs, key=costs.get, reverse=True)
    over = sum(cost > GOAL for cost in costs.values())
    print(f"{name}: ordinary {ordinary * 1000:.0f} ms; {over} of {len(costs)} shapes cost over {GOAL} times that")
    print("   ", ", ".join(f"{unit[:20]!r} {costs[unit]:.1f}" for unit in ranked[: max(3, over)]), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("interface", nargs="*", help=f"redact, scan, attached, answer, {', '.join(WRAPPERS)}")
    parser.add_argument("--size", type=int, default=1_000_000)
    parser.add_argument("--unit", action="append", help="what to repeat, in place of the built-in shapes")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(Path(folder), [host_program()]) as host,
        ScriptedModel(chunk=1000) as model,
    ):
        model.connect(host.open_vault(), context=2_000_000)
        for name, prepare in interfaces(host, model).items():
            if name in arguments.interface or not arguments.interface:
                report(name, prepare, arguments.unit or UNITS, arguments.size)
