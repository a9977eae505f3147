"""Presidio and Chroma, each in an environment of its own and timed inside its process, so that it pays for no pipe."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def peer(python, name, *arguments):
    """A function that sends a line of JSON to `NAME_peer.py` and returns its reply, with the process as `process`."""
    command = [python, "-P", Path(__file__).parents[1] / f"{name}_peer.py", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(request):
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        ask.process = process
        yield ask
