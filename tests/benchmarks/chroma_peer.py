"""Chroma for the benchmarks, in an environment of its own. It embeds with Sidekeep's code.

Its argument is the store's folder. A line of JSON in is a query, or the list of texts to hold; the seconds come out.
"""

import json
import sys
import time
from pathlib import Path

import chromadb

sys.path.insert(0, str(Path(__file__).parents[2]))
from native_host.retrieval.embedder import load_embedder

BATCH = 5000

client = chromadb.PersistentClient(sys.argv[1], chromadb.Settings(anonymized_telemetry=False))
episodes = client.get_or_create_collection("episodes", embedding_function=None, metadata={"hnsw:space": "cosine"})
embedder = load_embedder()

for line in sys.stdin:
    request, began = json.loads(line), time.perf_counter()
    if isinstance(request, str):
        episodes.query([embedder.query(request)], n_results=10, include=["documents"])
    else:
        for start in range(episodes.count(), len(request), BATCH):
            batch = request[start : start + BATCH]
            vectors = [windows[0] for windows in embedder.documents(batch)]
            episodes.add([str(start + number) for number in range(len(batch))], vectors, documents=batch)
    print(time.perf_counter() - began, flush=True)
