"""Library search over 50,000 passages, through a real host.

    python tests/benchmarks/library.py [--passages N] [--real N]

The text is the docstrings of Python's standard library. The first passages are really embedded; the rest are copies
with a word added, whose vectors are those of the original plus noise. Queries are really embedded.
"""

import argparse
import ast
import random
import sysconfig
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import psutil

from native_host.documents.library.library import Library
from native_host.guards.provenance import Outside
from native_host.harness.wire import PASSPHRASE, Host
from native_host.retrieval.embedder import Floats, load_embedder
from native_host.retrieval.stored_index import View
from native_host.vault.store import Vault

PER_ITEM, QUERIES, NOISE = 500, 200, 0.03


def paragraphs() -> Iterator[str]:
    """Each makes one passage."""
    for path in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                text = " ".join((ast.get_docstring(node) or "").split())[:500]
                if len(text) > 120:
                    yield text.rstrip(".") + "."


def fill(home: Path, originals: list[str], count: int) -> None:
    began = time.perf_counter()
    real = dict(zip(originals, load_embedder().documents(originals), strict=True))
    print(f"embedded {len(real):,} passages at {len(real) / (time.perf_counter() - began):.0f} a second")
    noise = np.random.default_rng(0)

    def embed(_view: View, texts: Sequence[str]) -> list[Floats]:
        return [real[each] if each in real else perturbed(real[each.partition(" ")[2]]) for each in texts]

    def perturbed(vectors: Floats) -> Floats:
        moved = vectors + noise.normal(0, NOISE, vectors.shape).astype(np.float32)
        return moved / np.linalg.norm(moved, axis=1, keepdims=True)

    copies = (f"copy{number} {text}" for number, text in enumerate(cycle(originals)))
    texts = [*originals, *islice(copies, count - len(originals))]
    vault = Vault(home)
    vault.create(PASSPHRASE)
    library = Library(vault)
    collections = [library.create(name).id for name in ("One", "Two")]
    with patch.object(View, "embed", embed):
        for collection, first in zip(cycle(collections), range(0, count, PER_ITEM)):
            text = "\n\n".join(texts[first : first + PER_ITEM])
            library.add(collection, Outside("file", text, "private", f"Volume {first}"), lambda *_: None)
    passages = vault.table("library-passage", object).count()
    print(f"{passages:,} passages in {sum(path.stat().st_size for path in vault.files()) / 1e6:.0f} MB")


def measure(home: Path, originals: list[str]) -> None:
    chance = random.Random(0)
    wanted = chance.sample(originals, QUERIES)
    queries = [" ".join(text.split()[2:12]) for text in wanted]
    with Host(home) as host:
        first = host.open_vault().call("library.list")["collections"][0]["id"]
        began = time.perf_counter()
        host.call("library.search", query="first")
        print(f"first search, which loads the model and the index: {time.perf_counter() - began:.2f} s")
        process = psutil.Process(host.process.pid)
        for name, collections in (("all collections", []), ("one of two", [first])):
            times, found, cpu = [], 0, sum(process.cpu_times()[:2])
            for query, text in zip(queries, wanted, strict=True):
                began = time.perf_counter()
                passages = host.call("library.search", query=query, collections=collections)["passages"]
                times.append(1000 * (time.perf_counter() - began))
                found += any(each["text"].endswith(text) for each in passages)
            cpu = 1000 * (sum(process.cpu_times()[:2]) - cpu) / QUERIES
            print(
                f"{name}: median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms, "
                f"{cpu:.1f} ms of CPU; the quoted passage or a copy is in the top ten for {found / QUERIES:.0%}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passages", type=int, default=50_000)
    parser.add_argument("--real", type=int, default=2000, help="how many are really embedded")
    args = parser.parse_args()
    originals = list(islice(dict.fromkeys(paragraphs()), args.real))
    with TemporaryDirectory() as folder:
        fill(Path(folder), originals, args.passages)
        measure(Path(folder), originals)


if __name__ == "__main__":
    main()
