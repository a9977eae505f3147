"""Chroma's side of the memory benchmark. It runs in an environment with chromadb, and embeds with Sidekeep's code.

Given a folder and a JSON list of texts, it fills the folder once. Then it times one search for each line of its input.
"""

import json
import sys
import time
from pathlib import Path

import chromadb

sys.path.insert(0, str(Path(__file__).parents[2]))
from native_host.retrieval.embedder import load_embedder

BATCH = 5000


def main() -> None:
    folder, texts = Path(sys.argv[1]), Path(sys.argv[2])
    client = chromadb.PersistentClient(folder, chromadb.Settings(anonymized_telemetry=False))
    episodes = client.get_or_create_collection("episodes", embedding_function=None, metadata={"hnsw:space": "cosine"})
    embedder, wanted = load_embedder(), json.loads(texts.read_text())
    for start in range(episodes.count(), len(wanted), BATCH):
        batch = wanted[start : start + BATCH]
        vectors = [windows[0] for windows in embedder.documents(batch)]
        episodes.add([str(start + number) for number in range(len(batch))], vectors, documents=batch)
    print("ready", flush=True)
    for line in sys.stdin:
        query, start = json.loads(line), time.perf_counter()
        episodes.query([embedder.query(query)], n_results=10, include=["documents"])
        print(time.perf_counter() - start, flush=True)


main()
