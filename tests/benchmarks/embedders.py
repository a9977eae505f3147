"""Start-up, speed and memory of each back end, in a process of its own: python -m tests.benchmarks.embedders"""

import resource
import subprocess
import sys
import time

from native_host.retrieval.choice import embedder_named
from native_host.retrieval.embedder import MODEL
from tests.support.sentence_models import MULTILINGUAL, REFERENCE, fetched

TEXTS = [f"On day {day} we walked along the river and counted the herons." for day in range(300)]


def measure(model):
    start = time.process_time()
    embedder = embedder_named(model)
    embedder.query("boat")
    loaded = time.process_time()
    embedder.documents(TEXTS)
    rate, peak = len(TEXTS) / (time.process_time() - loaded), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"{model}: first vector {loaded - start:.1f} CPU s, {rate:.0f} texts a CPU second, {peak / 1024:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        fetched(REFERENCE), fetched(MULTILINGUAL)
        for each in (MODEL, REFERENCE, MULTILINGUAL):
            subprocess.run([sys.executable, "-m", __spec__.name, each], check=True)
