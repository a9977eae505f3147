"""A model server on loopback that never stops, and a host whose memory is watched."""

import itertools
import json
import re
import sys
from pathlib import Path

from native_host.harness.model import Reply, ScriptedModel
from native_host.harness.wire import Host

BEGUN = "It began well. "


def event(**delta):
    return f"data: {json.dumps({'choices': [{'delta': delta}]})}\n\n".encode()


FLOODS = {
    "text": event(content="and so on, " * 100),
    "a list": event(content="\n- a" * 100),
    "reasoning": event(reasoning="hmm, " * 200),
    "signed reasoning": event(reasoning_details=[{"type": "reasoning.text", "text": "hmm, " * 20}]),
    "arguments": event(tool_calls=[{"index": 0, "id": "1", "function": {"arguments": "x" * 1000}}]),
    "one line": b"data: endless ",
    "single letters": event(content="a"),
    "empty events": b"data: {}\n\n",
    "comments": b": still here\n",
}


class FloodingModel(ScriptedModel):
    """While `flood` is set, each answer is `BEGUN` and then those bytes for ever."""

    flood = b""

    def chunks(self, reply: Reply, request):
        if not self.flood:
            return super().chunks(reply, request)
        return itertools.chain([event(content=BEGUN)], itertools.repeat(self.flood * (65536 // len(self.flood))))


def host_with(home, **limits):
    """A cold host in which these constants of `net/http.py` have other values."""
    script = f"from native_host.net import http; vars(http).update({limits!r}); from native_host.server import main"
    return Host(home, [sys.executable, "-c", f"{script}; main.main()"])


def megabytes(host, measure="VmHWM"):
    """A cold host's peak resident memory, or with `VmRSS` its present one."""
    return int(re.search(rf"{measure}:\s*(\d+)", Path(f"/proc/{host.process.pid}/status").read_text())[1]) / 1024
