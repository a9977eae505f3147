"""The sidekeep-host command."""

import asyncio
import os
import sys

from native_host.assistant.services import Services
from native_host.server.connection import Connection


def main() -> None:
    """Serves until the browser closes the input. The arguments that browsers pass are not needed."""
    # A stray print, ours or a library's, would close the port: keep the real stdout and point descriptor 1 at stderr.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    asyncio.new_event_loop().run_until_complete(Connection(sys.stdin.buffer, output, Services()).serve())
    # The browser kills the host two seconds from now, and every write is already committed: wait for no worker.
    os._exit(0)
