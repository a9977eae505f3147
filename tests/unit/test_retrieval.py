import os
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.retrieval import model_files
from native_host.retrieval.embedder import load_embedder, pack, unpack
from native_host.retrieval.passages import fit, is_general, rank_passages

FILLER = "Row {} of the orchard was pruned in spring, and its trees gave a fair crop of apples and pears that year.\n"
FACT = "Customers get their money back if they send the goods to us within thirty days.\n"


def page(rows):
    return "".join(FACT if row == rows * 2 // 3 else FILLER.format(row) for row in range(rows))


@pytest.fixture(autouse=True)
def embedder():
    return load_embedder()


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))


def run_python(code, **env):
    done = subprocess.run([sys.executable, "-c", code], env={**os.environ, **env}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_vector_does_not_depend_on_its_batch(embedder):
    (alone,) = embedder.documents([FACT])
    assert np.array_equal(alone, embedder.documents(["Hi", FACT, page(20)])[1])
    assert (unpack(pack(alone)) @ alone.T).item() > 0.999


def test_a_fetched_model_needs_no_download_client_or_socket():
    code = """
import sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and sys.exit(event))
from native_host.retrieval.embedder import load_embedder
print(len(load_embedder().query("boat")), {"huggingface_hub", "httpx2"} & set(sys.modules))
"""
    assert run_python(code) == "384 set()"


def test_a_model_that_cannot_be_fetched_names_the_fix(no_model):
    code = """
from native_host.errors import SidekeepError
from native_host.retrieval.embedder import load_embedder
try:
    load_embedder()
except SidekeepError as error:
    print(error.kind, error.message)
"""
    said = run_python(code, HF_HUB_OFFLINE="1")
    assert said.startswith("embedder_missing") and "sidekeep install" in said


def test_fetching_reports_its_progress(no_model):
    code = """
from native_host.retrieval.model_files import fetch, is_fetched
shares = []
before = is_fetched()
fetch(lambda done, total: shares.append(done / total))
print(before, is_fetched(), shares == sorted(shares), shares[0] < shares[-1] == 1)
"""
    assert run_python(code) == "False True True True"


@pytest.mark.parametrize(
    ("rows", "query"), [(60, "What is the refund policy?"), (5000, "When must goods be sent back?")]
)
def test_the_answer_is_ranked_first_and_fitted(rows, query):
    text = page(rows)
    best = rank_passages(text, query, 3)[0]
    assert text[best.start : best.end] == FACT.strip()
    kept = fit(text, query, 1000)
    assert kept[0].start == 0
    assert any(FACT.strip() in text[start:end] for start, end, _ in kept)


def test_a_search_result_is_embedded_only_if_it_lacks_the_words_of_the_query(embedder, monkeypatch):
    def is_kept(query):
        return any(FACT.strip() in text[start:end] for start, end, _ in fit(text, query, 1000, found_by_query=True))

    text = page(60)
    assert is_kept("refund policy")
    monkeypatch.setattr(embedder, "query", pytest.fail)
    assert is_kept("goods refund policy")


def test_nothing_is_quoted_for_an_unrelated_question():
    assert rank_passages(page(30), "Who composed the opera Carmen?", 3) == []


def test_keywords_serve_without_the_model(no_model):
    text = page(60)
    assert not model_files.is_fetched()
    assert [text[start:end] for start, end, _ in rank_passages(text, "sending goods", 3)] == [FACT.strip()]
    assert rank_passages(text, "opera", 3) == []


def test_text_without_spaces_is_searched(no_model):
    text = "今日は晴れて風も穏やかです" * 500 + "返品は三十日以内" + "今日は晴れて風も穏やかです" * 500
    best = rank_passages(text, "返品の期限", 1)[0]
    assert "返品" in text[best.start : best.end]


@pytest.mark.parametrize(
    "query",
    ["Summarise this page", "Résume cette page", "Fasse diese Seite zusammen", "¿De qué trata esta página?", ""],
)
def test_a_general_request_samples_the_whole_page(query):
    text = page(2000)
    kept = fit(text, query, 6000)
    assert {10 * start // len(text) for start, _, _ in kept} == set(range(10))
    assert not is_general(f"{query} refunds")


@given(st.text("ab .\n語", max_size=3000), st.sampled_from(["", "ab", "語語"]), st.integers(0, 1500))
def test_fitted_passages_are_ordered_and_within_the_budget(no_model, text, query, budget):
    kept = fit(text, query, budget)
    assert sum(end - start for start, end, _ in kept) <= budget
    assert all(0 <= start < end <= len(text) for start, end, _ in kept)
    assert all(before.end <= after.start for before, after in pairwise(kept))
    assert kept or not (text.strip() and budget)
