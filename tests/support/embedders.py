"""A second embedding model that needs no download."""

import numpy as np

from native_host.retrieval.embedder import load_embedder


class Mirrored:
    """As good a model as the default, whose vectors cannot be mixed with the default's."""

    name = "mirrored"

    def documents(self, texts):
        return [np.negative(each) for each in load_embedder().documents(texts)]

    def query(self, text):
        return -load_embedder().query(text)
