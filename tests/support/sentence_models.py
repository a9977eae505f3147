"""The sentence-transformers models that the tests use. Run it as a script to fetch them ahead."""

from native_host.retrieval import sentence_files
from native_host.retrieval.choice import OFFERS

REFERENCE = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = OFFERS[1].model


def fetched(model):
    sentence_files.fetch(model, lambda *_: None)
    return sentence_files.folder(model)


if __name__ == "__main__":
    print(fetched(REFERENCE), fetched(MULTILINGUAL), sep="\n")
