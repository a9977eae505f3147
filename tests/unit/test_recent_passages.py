"""What a question about a long page has to embed."""

import pytest

from native_host.retrieval.embedder import load_embedder
from native_host.retrieval.passages import rank_passages
from native_host.retrieval.recent import forget_vectors

ROW = "Row {} of the orchard was pruned in spring, and its trees gave a fair crop of apples and pears that year. "
FACT = "Customers get their money back if they send the goods to us within thirty days."
PAGE = "\n".join(FACT if row == 120 else ROW.format(row) * 4 for row in range(150))


@pytest.fixture
def embedded(monkeypatch):
    embedder, texts = load_embedder(), []
    embed = embedder.documents
    monkeypatch.setattr(embedder, "documents", lambda batch: texts.extend(batch) or embed(batch))
    forget_vectors()
    return texts


def test_a_paraphrase_is_found_without_embedding_the_whole_page(embedded):
    best = rank_passages(PAGE, "What is the refund policy?", 3)[0]
    assert PAGE[best.start : best.end] == FACT
    assert sum(map(len, embedded)) < len(PAGE) / 3


def test_vectors_are_kept_until_they_are_forgotten(embedded):
    first = rank_passages(PAGE, "What is the refund policy?", 3)
    once = len(embedded)
    assert rank_passages(PAGE, "What is the refund policy?", 3) == first and len(embedded) == once
    forget_vectors()
    assert rank_passages(PAGE, "What is the refund policy?", 3) == first and len(embedded) == 2 * once
