"""The real command, as a user runs it at a terminal."""

import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

SIDEKEEP = str(Path(sys.executable).with_name("sidekeep"))


def at_terminal(words, *dialogue, before=()):
    """Runs the real command on a terminal of its own, answering each prompt. Returns the screen and the status."""
    screen, terminal = pty.openpty()
    take = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"
    command = [sys.executable, "-c", take, *before, SIDEKEEP, *map(str, words)]
    with subprocess.Popen(command, stdin=terminal) as process:
        os.close(terminal)
        shown = b""
        for prompt, answer in dialogue:
            seen = len(shown)
            while prompt.encode() not in shown[seen:]:
                shown += os.read(screen, 4096)
            os.write(screen, f"{answer}\n".encode())
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    return shown.decode(), process.returncode
