"""Recall's quality and speed, through a real host.

    python -m tests.benchmarks.memory quality DATA
    python -m tests.benchmarks.memory relevance DATA
    python -m tests.benchmarks.memory scale DATA WORK [--chroma PYTHON]

DATA holds the sets, one person a line. WORK keeps the filled stores for the next run. PYTHON has chromadb.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import chain
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from native_host.guards.provenance import Typed
from native_host.harness.wire import PASSPHRASE, Host
from native_host.memory.store import EpisodeStore
from native_host.retrieval.embedder import load_embedder
from native_host.vault.store import Vault
from tests.benchmarks.memory_sets import IMPERSONAL, INDIRECT, people, scored, short_episodes
from tests.benchmarks.speed.peers import peer

BATCH = 2000
ROUND = 50


def quality(data: Path) -> None:
    embedder = load_embedder()
    for path in sorted(data.glob("*.jsonl.gz")):
        ours, alone = [], []
        for person in people(path):
            episodes = person["episodes"]
            vectors = np.stack([windows[0] for windows in embedder.documents([each["text"] for each in episodes])])
            with TemporaryDirectory() as home, Host(Path(home)).open_vault() as host:
                imported = [{"text": each["text"], "at": each["at"]} for each in episodes]
                ids = host.call("memory.import", episodes=imported)["ids"]
                stored_as = {each["id"]: id for each, id in zip(episodes, ids, strict=True)}
                for question in scored(person):
                    found = host.call("memory.search", query=question["text"], limit=10)["episodes"]
                    nearest = np.argsort(-(vectors @ embedder.query(question["text"])))[:10]
                    for shares, top in ((ours, [each["id"] for each in found]), (alone, [ids[at] for at in nearest])):
                        shares.append(mean(stored_as[each] in top for each in question["evidence"]))
        print(f"{path.name}: recall@10 {mean(ours):.1%}, MiniLM alone {mean(alone):.1%}, {len(ours)} questions")


def recalls(needs: list[tuple[str, str]], impersonal: list[str]) -> tuple[list[bool], list[bool]]:
    """Whether each request recalls the fact that it needs, and whether each of the others recalls anything."""
    with TemporaryDirectory() as home:
        vault = Vault(Path(home))
        vault.create(PASSPHRASE)
        store = EpisodeStore(vault)
        store.add([(Typed(fact), time.time()) for _, fact in needs])
        found = [fact in [each.text for each in store.recall(request, 5, ["user"])] for request, fact in needs]
        return found, [bool(store.recall(request, 5, ["user"])) for request in impersonal]


def relevance(data: Path) -> None:
    """PrefEval's preferences are the memory. Its questions need one each; its filler prompts are taken to need none."""
    runs = {"Model-written": [recalls(list(INDIRECT.items()), IMPERSONAL)]}
    for person in people(data / "prefeval.jsonl.gz"):
        texts = {each["id"]: each["text"] for each in person["episodes"]}
        fillers = [text for id, text in texts.items() if id.startswith("filler")]
        needs = [(each["text"], texts[each["evidence"][0]]) for each in person["questions"]]
        random.Random(0).shuffle(needs)
        for size in (10, 90):
            runs.setdefault(f"PrefEval, {size} memories", []).extend(
                recalls(needs[start : start + size], fillers[start : start + size]) for start in range(0, 90, size)
            )
    for name, results in runs.items():
        found, needless = (mean(chain.from_iterable(each)) for each in zip(*results, strict=True))
        print(f"{name}: the fact recalled for {found:.1%}; something recalled needlessly for {needless:.1%}")


def fill(home: Path, texts: list[str]) -> None:
    """The episodes are a quarter of an hour apart."""
    first = datetime(2022, 1, 1, tzinfo=UTC)
    dated = [{"text": text, "at": (first + timedelta(minutes=15 * at)).isoformat()} for at, text in enumerate(texts)]
    with Host(home).open_vault() as host:
        for done in range(host.call("memory.list", limit=1)["total"], len(dated), BATCH):
            host.call("memory.import", episodes=dated[done : done + BATCH])


def timed(host: Host, method: str, **params: object) -> float:
    start = time.perf_counter()
    host.call(method, **params)
    return time.perf_counter() - start


@contextmanager
def chroma(python: str, work: Path, texts: list[str]) -> Iterator[Callable[[str], float]]:
    with peer(python, "chroma", work / "chroma") as ask:
        ask(texts)
        yield ask
        print(f"Chroma: {psutil.Process(ask.process.pid).memory_info().rss / 1e6:.0f} MB")


def scale(data: Path, work: Path, count: int, python: str | None) -> None:
    texts, home = short_episodes(data, count), work / "home"
    queries = [each["text"] for path in data.glob("*.jsonl.gz") for one in people(path) for each in scored(one)]
    queries = random.Random(0).sample(sorted(queries), 600)
    fill(home, texts)
    starts = []
    for query in queries[:5]:
        start = time.perf_counter()
        with Host(home).open_vault() as host:
            host.call("memory.search", query=query, limit=10)
            starts.append(time.perf_counter() - start)
    print(f"Start, unlock and first search: median {median(starts):.2f} s, best {min(starts):.2f} s")

    with ExitStack() as stack:
        host = stack.enter_context(Host(home).open_vault())
        searches = {"Sidekeep": lambda query: timed(host, "memory.search", query=query, limit=10)}
        if python:
            searches["Chroma"] = stack.enter_context(chroma(python, work, texts))
        times = {name: [] for name in searches}
        # They take turns, so that both meet the same noise.
        for start in range(0, len(queries), ROUND):
            for name, search in searches.items():
                times[name] += map(search, queries[start : start + ROUND])
        for name, seconds in times.items():
            deciles = [1000 * each for each in quantiles(seconds, n=10)]
            print(f"{name} search: median {deciles[4]:.2f} ms, deciles {deciles[0]:.2f} to {deciles[8]:.2f} ms")
        print(f"Sidekeep: {psutil.Process(host.process.pid).memory_info().rss / 1e6:.0f} MB")

        with Host(home).open_vault() as other:
            extra = short_episodes(data, count + BATCH)[count:]
            (id,) = other.call("memory.import", episodes=[{"text": extra[0]}])["ids"]
            print(f"Search after another host's write: {1000 * searches['Sidekeep'](queries[0]):.0f} ms")
            print(f"Forget: {timed(other, 'memory.forget', id=id):.2f} s")

    with TemporaryDirectory() as copy:
        (Path(copy) / "vault.sqlite3").write_bytes((home / "vault.sqlite3").read_bytes())
        with Host(Path(copy)).open_vault() as host:
            seconds = timed(host, "memory.import", episodes=[{"text": text} for text in extra])
            megabytes = psutil.Process(host.process.pid).memory_info().rss / 1e6
        print(f"Import of {BATCH} more: {BATCH / seconds:.0f} a second, {megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["quality", "relevance", "scale"])
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path, nargs="?")
    parser.add_argument("--episodes", type=int, default=100_000)
    parser.add_argument("--chroma")
    given = parser.parse_args()
    if given.what != "scale":
        {"quality": quality, "relevance": relevance}[given.what](given.data)
    elif given.work:
        scale(given.data, given.work, given.episodes, given.chroma)
    else:
        sys.exit("Name a folder to keep the stores in.")


if __name__ == "__main__":
    main()
