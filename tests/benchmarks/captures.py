"""Times the summary of 100 MB captures, beside dpkt only parsing them. Run: python -m tests.benchmarks.captures"""

import io
import resource
import time

import dpkt

from native_host.documents.captures.summary import summarise
from tests.support.captures import lookup, pcap, talk, tcp

SIZE = 100_000_000


def filled(sample):
    """Repeats the sample, with other addresses each time."""
    head, body = sample[:24], sample[24:]
    marks = (bytes([11, *divmod(index, 256)]) for index in range(SIZE // len(body)))
    return b"".join([head, *(body.replace(bytes([10, 20, 0]), mark) for mark in marks)])


def browsing():
    turns = [b"\x16\x03\x01" + bytes(500), *[bytes(1400), bytes(30)] * 20]
    return [*lookup("10.20.0.7", "www.example.org"), *talk("10.20.0.7", "10.20.0.9", 443, *turns)]


def flood():
    return [tcp(f"10.20.0.{index}", "10.1.1.1", 40000 + index, 80, dpkt.tcp.TH_SYN) for index in range(250)]


def parse_with_dpkt(data):
    for _, frame in dpkt.pcap.Reader(io.BytesIO(data)):
        dpkt.ethernet.Ethernet(frame)


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


if __name__ == "__main__":
    for make in (browsing, flood):
        data = filled(pcap(make()))
        ours, theirs = seconds(summarise, data, lambda *_: None), seconds(parse_with_dpkt, data)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        print(f"{make.__name__}: {ours:.1f} s of CPU, dpkt's parsing alone {theirs:.1f} s, peak {peak} MB")
        del data
