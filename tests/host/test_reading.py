"""The child process in which files are parsed."""

import sys
import zipfile
from io import BytesIO

import psutil
import pytest
from PIL import Image

from native_host.documents import reading
from native_host.errors import Fault, SidekeepError
from native_host.language import speak
from tests.support import files


def quietly(*_):
    pass


@pytest.fixture
def children(monkeypatch):
    started, start = [], reading._start
    monkeypatch.setattr(reading, "_start", lambda: started.append(start()) or started[-1])
    return started


def with_parser(monkeypatch, statement):
    """The real child, in which the reader of plain text runs this instead."""
    script = (
        "import os, time\nfrom native_host.documents.readers import child, plain\n"
        f"def read(source): {statement}\nplain.read = read\nchild.main()"
    )
    monkeypatch.setattr(reading, "_CHILD", (sys.executable, "-c", script))


def test_each_format_is_read_within_the_limits_of_the_child(tmp_path, monkeypatch):
    (tmp_path / "msgspec.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    steps = []
    assert reading.read("a.pdf", files.pdf(["One", "Two"]), lambda *step: steps.append(step)).text == "One\nTwo\n"
    assert ("Reading pages", 0, 2) in steps
    assert reading.read("a.docx", files.docx(["Zoé"]), quietly).text == "Zoé\n"
    assert reading.read("a.xlsx", files.xlsx({"S": [["a", 1]]}), quietly).text == "Sheet: S\na\t1\n"
    assert reading.read("a\n\udc80.png", files.png(), quietly).image
    with pytest.raises(SidekeepError, match=r"a\.pdf is damaged"):
        reading.read("a.pdf", b"%PDF-1.7", quietly)


def test_cancelling_ends_a_parser_that_has_gone_silent(monkeypatch, children):
    with_parser(monkeypatch, "source.progress('Stuck', 0, 1); time.sleep(600)")
    labels = []

    def progress(label, *_):
        labels.append(label)
        if labels.count("Stuck") == 2:
            raise SidekeepError(Fault.CANCELLED, "Cancelled.")

    with pytest.raises(SidekeepError, match="Cancelled"):
        reading.read("a.txt", b"a", progress)
    assert not psutil.pid_exists(children[0].pid)


def test_a_parser_that_takes_too_long_is_ended(monkeypatch, children):
    with_parser(monkeypatch, "time.sleep(600)")
    monkeypatch.setattr(reading, "MAX_SECONDS", 0.2)
    with pytest.raises(SidekeepError, match="took more than"):
        reading.read("a.txt", b"a", quietly)
    assert not psutil.pid_exists(children[0].pid)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS does not enforce the limit")
def test_a_parser_gets_no_more_memory_than_the_limit(monkeypatch):
    with_parser(monkeypatch, "bytes(3 << 30)")
    with pytest.raises(SidekeepError, match="GB of memory"):
        reading.read("a.txt", b"a", quietly)


def test_a_crash_is_a_refusal_and_nothing_that_a_parser_prints_gets_out(monkeypatch, capfd):
    with_parser(monkeypatch, "os.write(1, source.data); os.write(2, source.data); os._exit(139)")
    with pytest.raises(SidekeepError, match="stopped its reader"):
        reading.read("a.txt", b"content", quietly)
    assert capfd.readouterr() == ("", "")


def test_the_child_is_given_no_keys(monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "set")
    with_parser(monkeypatch, "return plain.Document('text', os.environ.get('SOME_API_KEY', 'unset'))")
    assert reading.read("a.txt", b"a", quietly).text == "unset"


def test_an_oversized_file_starts_no_child(children):
    with pytest.raises(SidekeepError, match="larger than 100 MB"):
        reading.read("a.txt", bytes(reading.MAX_FILE_BYTES + 1), quietly)
    assert not children


def test_the_child_speaks_the_hosts_language():
    speak("fr")
    try:
        with pytest.raises(SidekeepError, match=r"a\.txt est vide"):
            reading.read("a.txt", b"", lambda *_: None)
    finally:
        speak("en")


def bomb(path):
    """A few megabytes that unpack to more than a thousand."""
    archive = zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open(path, "w") as part:
        for _ in range(1001):
            part.write(bytes(1 << 20))
    return packed.getvalue()


def word(body):
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", body)
    return packed.getvalue()


LAUGHS = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
PAST_A_LIMIT = {
    "bomb.docx": (lambda: bomb("word/document.xml"), "unpacks to more"),
    "deep.docx": (lambda: word("<p>" * 100_000 + "</p>" * 100_000), "damaged"),
    "laughs.docx": (
        lambda: word(f'<!DOCTYPE d [<!ENTITY e0 "ha">{LAUGHS}]><p><r><t>&e12;</t></r></p>'),
        "damaged|no text",
    ),
    "deep.eml": (lambda: b"Content-Type: message/rfc822\n\n" * 100_000, "damaged"),
    "wide.png": (lambda: files.saved(Image.new("1", (11_000, 11_000)), "PNG"), "million pixels"),
    "long.txt": (lambda: b"a" * 50_000_001, "million characters"),
}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * (name in ("bomb.docx", "long.txt"))) for name in PAST_A_LIMIT],
)
def test_a_file_past_a_limit_is_refused_for_that_and_not_for_want_of_memory_or_time(name):
    build, cause = PAST_A_LIMIT[name]
    with pytest.raises(SidekeepError, match=f"^{name} (?!stopped).*({cause})"):
        reading.read(name, build(), lambda *_: None)
