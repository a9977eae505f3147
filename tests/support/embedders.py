"""A second embedding model that needs no download."""

import numpy as np

from native_host.retrieval import choice, sentence_files
from native_host.retrieval.embedder import load_embedder


class Mirrored:
    """As good a model as the default, whose vectors cannot be mixed with the default's."""

    name = "tests/mirrored"

    def documents(self, texts):
        return [np.negative(each) for each in load_embedder().documents(texts)]

    def query(self, text):
        return -load_embedder().query(text)


def offer_mirrored():
    """From now on, this process can choose it like a model of the hub."""
    choice.require_extra = sentence_files.fetch = lambda *_: None
    choice._load = lambda _: Mirrored()
