"""Starts the host from a manifest as a browser would, and says why if that fails."""

import io
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from native_host import __version__
from native_host.errors import Fault, SidekeepError
from native_host.protocol import frames
from native_host.setup import layout
from native_host.setup.identity import CHROMIUM_ID, FIREFOX_ID, Family
from native_host.setup.registration import host_manifest

TIMEOUT = 20
_HELLO = b"".join(frames.encode({"jsonrpc": "2.0", "id": 1, "method": "hello", "params": {}}))
_REBUILD = "Run the installer again; it rebuilds the environment and keeps your vault."


def probe(manifest: Path, family: Family) -> None:
    """Raises unless the manifest leads to a host of this version."""
    program = _program(manifest, family)
    arguments = [str(manifest), FIREFOX_ID] if family == "firefox" else [f"chrome-extension://{CHROMIUM_ID}/"]
    version = _version(program, arguments)
    if version != __version__:
        raise _fixed_by_install(f"The host at {program} is version {version}, but this command is {__version__}.")


def _program(manifest: Path, family: Family) -> Path:
    try:
        declared = json.loads(manifest.read_bytes())
        program = Path(declared["path"])
    except (OSError, ValueError, KeyError, TypeError):
        raise _fixed_by_install(f"{manifest} is missing or is not a host manifest.") from None
    for field, expected in json.loads(host_manifest(family)).items():
        if field not in ("path", "description") and not _satisfies(declared.get(field), expected):
            raise _fixed_by_install(f"{manifest} has the wrong `{field}`, so the browser will refuse it.")
    if not (program.is_absolute() and program.is_file()):
        raise _fixed_by_install(f"{manifest} points to {program}, which is gone: the environment was moved or deleted.")
    return program


def _satisfies(value: object, expected: object) -> bool:
    """A list of allowed extensions may name more than ours."""
    if isinstance(value, list) and isinstance(expected, list):
        return all(entry in value for entry in expected)
    return value == expected


def _version(program: Path, arguments: list[str]) -> str:
    output, errors = _exchange(program, arguments)
    match next(frames.read_messages(io.BytesIO(output)), None):
        case {"result": {"version": str(version)}}:
            return version
        case {"error": {"message": str(message)}}:
            raise _fault(f"The host starts but reports: {message}")
    if output:
        raise _fault(
            f"Something prints before the host's first message, which breaks the connection: {output[:60]!r}. "
            f"Remove the wrapper script or Python start-up file (sitecustomize, .pth) that prints it."
        )
    last_line = errors.decode(errors="replace").strip().rpartition("\n")[2] or "no message"
    raise _fault(f"{program} stops without answering ({last_line}): the environment was moved or damaged. {_REBUILD}")


def _exchange(program: Path, arguments: list[str]) -> tuple[bytes, bytes]:
    # A browser started from the desktop has none of what a shell sets up for Python.
    environ = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    pipe = subprocess.PIPE
    try:
        host = subprocess.Popen(
            [program, *arguments], stdin=pipe, stdout=pipe, stderr=pipe, cwd=program.parent, env=environ, bufsize=0
        )
    except PermissionError:
        raise _fault(f"{program} may not be run. Make it executable, on a disk that allows programs.") from None
    except OSError:
        raise _fault(f"{program} cannot start: its Python was moved, upgraded or deleted. {_REBUILD}") from None
    assert host.stdin and host.stdout
    with host, ThreadPoolExecutor(1) as reader:
        # The host stops at the end of its input, so that stays open until the answer begins.
        with suppress(OSError):
            host.stdin.write(_HELLO)
        try:
            start = reader.submit(host.stdout.read, 1).result(TIMEOUT)
            rest, errors = host.communicate(timeout=TIMEOUT)
        except (TimeoutError, subprocess.TimeoutExpired):
            host.kill()
            # Behind a wrapper script, the real host lives on until its input ends.
            host.stdin.close()
            raise _fault(f"{program} did not answer in {TIMEOUT} s. {_REBUILD}") from None
    return start + rest, errors


def _fault(message: str) -> SidekeepError:
    return SidekeepError(Fault.SETUP_FAILED, message)


def _fixed_by_install(cause: str) -> SidekeepError:
    return _fault(f"{cause} Run `{layout.command()} install`.")
