"""Hosts that start at once: each is a fork of one process that has done the imports and loaded the models.

Such a host runs the real `main` in a process of its own, on the caller's pipes and environment, and saves about a
second of CPU. What the caller has started is a stand-in (warm_stand_in.py); each ends when the other does.
"""

import gc
import json
import os
import pkgutil
import select
import shlex
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

_STAND_IN = Path(__file__).with_name("warm_stand_in.py")
_NOT_IN_A_HOST = ("native_host.cli", "native_host.harness", "native_host.setup")


@contextmanager
def warm_host_program():
    """A program to start in place of `sidekeep-host`."""
    # Not pytest's folder: the path of a socket must be short.
    with tempfile.TemporaryDirectory(prefix="sidekeep-") as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/socket")
        listener.listen()
        program = Path(folder, "host")
        program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-IS", str(_STAND_IN), folder])} "$@"\n')
        program.chmod(0o700)
        command = [sys.executable, "-P", __file__, str(listener.fileno()), folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()]):
            listener.close()
            yield program


def behind(stand_in):
    """The id of the host that a `psutil.Process` stands in for, if it does."""
    match stand_in.cmdline():
        case [_, _, script, folder, *_] if script == str(_STAND_IN):
            with suppress(FileNotFoundError):
                return int(Path(folder, str(stand_in.pid)).readlink().name)
    return None


def _load():
    """What fails here fails again in the host that needs it, where a test sees why."""
    import native_host

    for module in pkgutil.walk_packages(native_host.__path__, "native_host."):
        if not module.name.startswith(_NOT_IN_A_HOST):
            with suppress(Exception):
                import_module(module.name)
    with suppress(Exception):
        from native_host.privacy.choices import PrivacyChoices
        from native_host.privacy.known import Rules
        from native_host.privacy.redaction import redact_alone
        from native_host.retrieval import embedder, model_files

        redact_alone("Write to Ms Someone at someone@example.org", "private", Rules(PrivacyChoices()))
        if model_files.is_fetched():
            embedder.load_embedder()
        import_module("genai_prices.data_snapshot").get_snapshot()
        for library in ("httpx2", "httpcore2", "anyio._backends._asyncio"):
            import_module(library)
    gc.freeze()


def _become_host(connection, folder):
    from native_host.server.main import main

    _, streams, *_ = socket.recv_fds(connection, 1, 3)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    caller = json.loads(connection.makefile("rb").readline())
    os.environ.clear()
    os.environ.update(caller["env"])
    os.chdir(caller["cwd"])
    record = Path(folder, str(caller["pid"]))
    record.unlink(missing_ok=True)
    record.symlink_to(str(os.getpid()))
    threading.Thread(target=lambda: (connection.recv(1), os._exit(1)), daemon=True).start()
    main()


def _serve(listener, folder):
    _load()
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as connection:
            if os.fork() == 0:
                listener.close()
                _become_host(connection, folder)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    os._exit(0)


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2])
