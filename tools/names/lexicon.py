"""Builds the word tables: `python -m tools.names.lexicon WORK`."""

import gzip
import json
import sys
from importlib.resources import files
from pathlib import Path

import msgpack  # type: ignore[import-not-found, unused-ignore]
import numpy as np
import wordfreq  # type: ignore[import-not-found, unused-ignore]
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file  # type: ignore[import-not-found, unused-ignore]
from sklearn.decomposition import PCA  # type: ignore[import-not-found, import-untyped, unused-ignore]
from sklearn.neural_network import MLPClassifier  # type: ignore[import-not-found, import-untyped, unused-ignore]
from spacy.strings import hash_string  # type: ignore[import-not-found, unused-ignore]
from tokenizers import Tokenizer

from native_host.detect.folding import Folded
from native_host.detect.names.lexicon import DATA, TOP, Trait
from native_host.detect.names.tokens import Tokens
from tools.names.pools import LANGUAGES, Pools, gather

_WORDS = 630_000
_CONTEXT_WORDS = {"en": 14_000, "de": 9_000, "fr": 7_000, "es": 7_000}
_MEANING_WIDTH = 40
_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_ELSEWHERE = ("it", "pt", "nl", "pl", "sv", "tr", "ru", "id")
Keys = NDArray[np.uint32]


def keys_of(words: list[str]) -> Keys:
    """Zero for what is not one token."""
    cased = Folded("".join(f"{word}\v" if word.isalnum() else "\v" for word in words)).cased
    tokens = Tokens(cased.replace(b"\v", b" "))
    gaps = np.flatnonzero(np.frombuffer(cased, np.uint8) == ord("\v"))
    assert len(gaps) == len(words)
    owners = gaps.searchsorted(tokens.starts)
    keys = np.zeros(len(words), np.uint32)
    keys[owners] = tokens.keys
    keys[np.bincount(owners, minlength=len(words)) != 1] = 0
    return keys


def _vectors(work: Path, language: str) -> tuple[list[str], NDArray[np.float32]]:
    """Spellings, the commonest first, and their vectors."""
    folder = next(work.glob(f"{language}_core_*/**/vocab"))
    rows = msgpack.unpackb((folder / "key2row").read_bytes(), strict_map_key=False)
    spellings = [word for word in json.loads((folder / "strings.json").read_bytes()) if word.isalpha()]
    ranked = sorted((rows[key], word) for word in spellings if (key := hash_string(word)) in rows)
    ranked = [(row, word) for row, word in ranked if word[0] < "ɐ"]
    vectors = np.load(folder / "vectors", mmap_mode="r")[[row for row, _ in ranked]]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) / 10 + 1e-6
    return [word for _, word in ranked], vectors


def _english_spellings() -> list[str]:
    """The commonest first. The English vectors cannot tell: they give every case of a word one row."""
    table = files("spacy_lookups_data") / "data" / "en_lexeme_prob.json.gz"
    odds = json.loads(gzip.decompress(table.read_bytes()))
    return sorted((word for word in odds if word.isalpha() and word[0] < "ɐ"), key=odds.get, reverse=True)


def _ordinary(spellings: list[str]) -> set[str]:
    """Capitalised spellings of words that are clearly commoner in lower case."""
    rank = {word: at for at, word in enumerate(spellings)}
    return {
        word.title() for word, at in rank.items() if word.islower() and 1.5 * at < rank.get(word.title(), len(rank))
    }


def _uses(words: list[str], vectors: NDArray[np.float32], pools: Pools, ordinary: set[str]) -> NDArray[np.float64]:
    """The log odds of each use, from a small classifier taught by the lists, so that it covers what they lack."""
    rank = {word: at for at, word in enumerate(words)}
    companies = [name.split() for name in pools["company"] + pools["listed"]]
    named = {
        "given": pools["given"] + pools["given_en"] + pools["written_given"],
        "family": pools["family"] + pools["written_family"] + pools["census"],
        "company": [name[0] for name in companies if len(name) == 1] + pools["written_brands"] + pools["listed"],
        "place": pools["place"] + pools["country"] + pools["city_de"],
    }
    classes = [set(names) - ordinary for names in named.values()]
    classes[1] -= classes[0] | classes[2] | classes[3]
    classes += [ordinary, set(pools["written_products"])]
    chance = np.random.default_rng(0)
    counts = (16_000, 16_000, 6_000, 9_000, 30_000, 1_200)
    rows = [
        chance.choice(sorted(rank[word] for word in members if word in rank), count)
        for members, count in zip(classes, counts, strict=True)
    ]
    examples = vectors[np.concatenate(rows)]
    examples += chance.standard_normal(examples.shape, np.float32) * 0.25
    model = MLPClassifier((64,), alpha=0.02, max_iter=6, batch_size=256, learning_rate_init=0.003, random_state=0)
    odds = model.fit(examples, np.repeat(np.arange(len(counts)), counts)).predict_proba(vectors).clip(1e-4, 1 - 1e-4)
    return np.asarray(np.log(odds / (1 - odds)))


def _traits(work: Path, pools: Pools) -> tuple[Keys, NDArray[np.uint8]]:
    found: list[tuple[Trait, Keys, NDArray[np.float64]]] = []
    for at, language in enumerate(LANGUAGES + _ELSEWHERE):
        shares = wordfreq.get_frequency_dict(language, "large" if language in LANGUAGES else "small")
        zipf = np.log10(list(shares.values())) + 9
        trait = Trait(min(at, Trait.ELSEWHERE))
        found.append((trait, keys_of(list(shares)), zipf * 2))
        if language == "de":  # The frequency list spells ß as ss, and the folded view as s.
            sharp = [word for word in pools["noun_de"] if "ß" in word]
            found.append((trait, keys_of(sharp), np.array([wordfreq.zipf_frequency(word, "de") * 2 for word in sharp])))
    for language in ("en", "de"):
        words, vectors = _vectors(work, language)
        spellings = _english_spellings() if language == "en" else words
        ordinary = _ordinary(spellings) | set(pools["noun_de"] if language == "de" else ())
        keys, uses = keys_of(spellings), _uses(words, vectors, pools, ordinary)
        cases = np.array([0 if word.islower() else 2 if word.isupper() else 1 for word in spellings])
        commonness = 1 + 1.3 * np.log2(len(keys) / np.arange(1, len(keys) + 1))
        for case, name in enumerate(("LOWER", "TITLE", "UPPER")):
            found.append((Trait[f"{language.upper()}_{name}"], keys[cases == case], commonness[cases == case]))
        keys, capitals_first = keys_of(words), np.argsort([word.islower() for word in words], kind="stable")
        chosen = capitals_first[np.unique(keys[capitals_first], return_index=True)[1]]
        for use, name in enumerate(("GIVEN", "FAMILY", "COMPANY", "PLACE", "COMMON", "PRODUCT")):
            if label := Trait.__members__.get(f"{language.upper()}_{name}"):
                found.append((label, keys[chosen], np.maximum(9 + 1.4 * uses[chosen, use], 1)))
    lists = [
        keys_of(pools["given"] + pools["given_en"] + pools["written_given"]),
        keys_of(pools["family"] + pools["census"] + pools["written_family"]),
        keys_of(pools["noun_en"]),
        keys_of(pools["noun_de"]),
    ]
    table = np.unique(np.concatenate([keys for _, keys, _ in found] + lists))
    traits = np.zeros((len(table), len(Trait)), np.uint8)
    for trait, keys, levels in found:
        np.maximum.at(traits[:, trait], table.searchsorted(keys), levels.round().clip(0, TOP).astype(np.uint8))
    for bit, keys in enumerate(lists):
        traits[table.searchsorted(keys), Trait.LISTED] |= 1 << bit
    traits[:, Trait.NAMELIKE] = _namelike(traits.astype(int))
    traits[0] = 0
    return table, traits


def _namelike(traits: NDArray[np.int_]) -> NDArray[np.bool_]:
    column = traits.T
    listed = column[Trait.LISTED] & 3 > 0
    likely = column[[Trait.EN_GIVEN, Trait.EN_FAMILY, Trait.EN_COMPANY]].max(0) >= 8
    capitalised = column[Trait.EN_TITLE] + listed > column[Trait.EN_LOWER]
    return np.asarray((listed | likely) & capitalised & (column[: Trait.ELSEWHERE].max(0) < 12))


def _meanings(work: Path) -> None:
    """Vectors for common words, alike across languages, so that a cue learnt in one helps in the others."""
    words = [word for language, count in _CONTEXT_WORDS.items() for word in wordfreq.top_n_list(language, count)]
    keys, first = np.unique(keys_of(words), return_index=True)
    weights = load_file(hf_hub_download(_MULTILINGUAL, "model.safetensors"))["embeddings.word_embeddings.weight"]
    tokenizer = Tokenizer.from_file(hf_hub_download(_MULTILINGUAL, "tokenizer.json"))
    vectors = np.stack([weights[tokenizer.encode(words[at], add_special_tokens=False).ids].sum(0) for at in first])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    meanings = PCA(_MEANING_WIDTH, whiten=True, random_state=0).fit_transform(vectors)
    meanings[0] = 0
    np.savez(work / "meanings.npz", keys=keys, meanings=meanings.astype(np.float32))


def main(work: Path) -> None:
    pools = gather(work)
    table, traits = _traits(work, pools)
    # A rare word tells little that its ending does not, unless it is a name.
    worth = traits[:, : Trait.EN_GIVEN].sum(1, int) + 6 * (traits[:, Trait.LISTED] & 3 > 0) + traits[:, Trait.NAMELIKE]
    # French and Spanish words have no vectors to speak for them.
    worth += 2 * traits[:, Trait.FRENCH : Trait.ELSEWHERE].max(1)
    worth += 3 * (traits[:, Trait.EN_COMMON] > 0) + 3 * (traits[:, Trait.DE_COMMON] > 0)
    kept = np.union1d(0, np.argsort(-worth, kind="stable")[:_WORDS])
    table, traits, half = table[kept], traits[kept], len(Trait) // 2
    np.save(DATA / "words.npy", table)
    np.save(DATA / "traits.npy", traits[:, :half] << 4 | traits[:, half:])
    (work / "pools.json").write_text(json.dumps(pools))
    _meanings(work)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
