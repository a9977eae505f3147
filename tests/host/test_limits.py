"""What is past a stated limit is refused in little memory, and long use does not wear the host down."""

import json
import os
import statistics
from pathlib import Path

import pytest

from native_host.harness.model import ScriptedModel
from native_host.harness.wire import Host
from native_host.protocol import frames
from tests.support.chat import page, refusal, send
from tests.support.floods import megabytes

START = b'{"jsonrpc":"2.0","id":77,"method":"scan","params":{"text":'


def part(data, last):
    return frames.frame(json.dumps({"method": "part", "params": {"data": data, "last": last}}).encode())


def test_oversized_messages_fail_their_request_in_little_memory(home):
    with Host(home) as host:
        for rest, kind in [
            (b"[" + b"[]," * 10_000_000 + b"0]}}", "too_large"),
            (b"[" + b'"",' * 10_000_000 + b"0]}}", "too_large"),
            (b"[" * 199 + b"]" * 199 + b"}}", "bad_message"),
            (b"[" * 198 + b"]" * 198 + b"}}", "bad_input"),
            (b'"' + b"\\\\" * 10_000_000, "bad_message"),
            (b'"' + b" " * frames.MESSAGE_LIMIT, "too_large"),
        ]:
            host.write(frames.frame(START + rest))
            assert refusal(host.result, 77).kind == kind, rest[:9]
        host.write(part(START.decode(), False))
        piece = part("a" * 2**20, False)
        for _ in range(100):
            host.write(piece)
        host.write(part("", True))
        assert refusal(host.result, 77).kind == "too_large"
        assert refusal(host.call, "file.write", size=2**40, offset=0, data="").kind == "too_large"
        assert megabytes(host) < 256
        assert host.call("hello")["protocol"] == 1


def test_brackets_and_quotes_inside_a_string_are_no_structure(bare_host):
    text = '[{,"\\' * 500_000
    assert "200,000 characters" in refusal(send, bare_host, text).message


def cpu_seconds(host):
    fields = Path(f"/proc/{host.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@pytest.mark.timeout(1800)
@pytest.mark.parametrize(
    ("count", "per_conversation"),
    [(20, 5), pytest.param(2000, 4, marks=pytest.mark.slow), pytest.param(2000, 2000, marks=pytest.mark.slow)],
)
def test_many_turns_leave_memory_flat(home, count, per_conversation):
    """With `-s`, it prints the memory and the processor time of a turn after each tenth."""
    answer = "The valley is **mild** in spring, and the river runs high after the thaw.\n\n" * 6
    with Host(home) as host, ScriptedModel(answer, chunk=200) as model:
        model.connect(host.open_vault())
        model.aside = "We spoke of the weather in the valley."
        reply, memory, times = None, [], [0.0]
        for number in range(count):
            after = reply if number % per_conversation else None
            attached = [page(f"Report {number}. " + "The rain came late this year. " * 100)] * (number % 10 == 0)
            reply = send(host, f"And how was the weather in week {number}?", *attached, after=after)
            host.call("side.after", conversation=reply["conversation"])
            for kept in (model.requests, model.asides, host.notifications):
                kept.clear()
            if (number + 1) % (count // 10) == 0:
                memory.append(megabytes(host, "VmRSS"))
                times.append(cpu_seconds(host))
                each = (times[-1] - times[-2]) / (count // 10)
                print(f"{number + 1} turns: {memory[-1]:.0f} MB, {each * 1000:.0f} ms a turn", flush=True)
    assert statistics.median(memory[-3:]) - statistics.median(memory[2:5]) < 40
