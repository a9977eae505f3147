"""Filling and searching the memory and the library."""

import json
from unittest.mock import patch

import numpy as np

from native_host.documents.library.library import Library
from native_host.guards.provenance import Outside
from native_host.retrieval.embedder import load_embedder
from native_host.retrieval.stored_index import View
from tests.benchmarks.speed.peers import peer
from tests.benchmarks.speed.scene import Feature, sample
from tests.benchmarks.speed.stopwatch import dropped, shown_after, typed
from tests.support.options import pick_file

_SEARCHES = 100
_ITEM_CHARACTERS = 200_000


class Memory(Feature):
    """Each interface imports the same memories into an empty memory, and searches them."""

    usual, unit = 500, "memories"
    IMPORT, SEARCH = "Import", "Search"

    def prepare(self):
        super().prepare()
        self.texts = self.inputs.memories(self.size)
        self.queries = [self.inputs.question() for _ in range(_SEARCHES)]
        self.host.call("memory.add", text="I row.")
        exported = json.loads(self.host.call("memory.export")["text"])
        exported["episodes"] = [exported["episodes"][0] | {"id": str(n), "text": t} for n, t in enumerate(self.texts)]
        self.exported = json.dumps(exported).encode()

    def wire(self):
        self.host.call("memory.forget_all")
        yield self.IMPORT, [self.call("memory.import", episodes=[{"text": text} for text in self.texts])]
        yield self.SEARCH, [self.call("memory.search", query=query) for query in self.queries]

    def command(self):
        self.host.call("memory.forget_all")
        yield self.IMPORT, [self.run("memory", "import", self.saved("memory.json", self.exported), "--yes")]
        yield self.SEARCH, sample(lambda: self.run("memory", "search", self.inputs.question()))

    def sidebar(self):
        self.host.call("memory.forget_all")
        page = self.browser.open_options("memory/data")
        page.click("[name=import]")
        preview = shown_after(page, lambda: pick_file(page, self.exported), "dialog .entry")
        yield (
            self.IMPORT,
            [preview + shown_after(page, lambda: page.click("dialog button", "Import"), ".news", "imported")],
        )
        page.click(".views a", "Memories")
        page.wait_for(".entry")
        yield self.SEARCH, sample(lambda: typed(page, "[name=query]", self.inputs.question(), ".entry"))

    def peer(self):
        if python := self.peers.get("chroma"):
            with peer(python, "chroma", self.home / "chroma") as chroma:
                yield self.IMPORT, [chroma(self.texts)]
                yield self.SEARCH, list(map(chroma, self.queries))


class _WithCollection(Feature):
    unit = "characters"

    def prepare(self):
        super().prepare()
        self.collection = self.host.call("library.create", name="Manuals")["id"]

    def open_collection(self):
        page = self.browser.open_options(f"library/{self.collection}")
        page.wait_for(".drop")
        return page


class LibraryAdd(_WithCollection):
    usual, LABEL = 20_000, "Add a text"

    def wire(self):
        def add():
            return self.call("library.add", collection=self.collection, attachment=self.inputs.page(self.size))

        yield self.LABEL, sample(add)

    def sidebar(self):
        page = self.open_collection()

        def add():
            name = f"{self.inputs.words(4)}.txt"
            return dropped(page, name, self.inputs.prose(self.size).encode(), "body", ".items .entry", name)

        yield self.LABEL, sample(add)


class LibrarySearch(_WithCollection):
    """Embedding so much would take minutes, so the passages get random vectors. Queries are really embedded."""

    usual, LABEL = 2_000_000, "Search"

    def prepare(self):
        super().prepare()
        noise, width = np.random.default_rng(self.inputs.chance.getrandbits(32)), len(load_embedder().query("a"))

        def embed(_view, texts):
            vectors = noise.standard_normal((len(texts), 1, width), np.float32)
            return list(vectors / np.linalg.norm(vectors, axis=2, keepdims=True))

        library = Library(self.vault)
        with patch.object(View, "embed", embed):
            for done in range(0, self.size, _ITEM_CHARACTERS):
                text = self.inputs.prose(min(_ITEM_CHARACTERS, self.size - done))
                library.add(self.collection, Outside("file", text, "private", f"Volume {done}"), lambda *_: None)

    def wire(self):
        yield "Search, first time", [self.call("library.search", query=self.inputs.question())]
        yield self.LABEL, [self.call("library.search", query=self.inputs.question()) for _ in range(_SEARCHES)]

    def sidebar(self):
        page = self.open_collection()

        def search():
            return typed(page, "[type=search]", self.inputs.question(), ".results .entry")

        yield "Search, first time", [search()]
        yield self.LABEL, sample(search)
