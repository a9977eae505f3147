"""Writes the lists of widely known names and of ordinary words: `python -m tools.names.lists WORK`."""

import json
import sys
from pathlib import Path

import numpy as np
from wordfreq import top_n_list, zipf_frequency  # type: ignore[import-not-found, unused-ignore]

from native_host.detect.folding import Folded
from native_host.detect.names.lexicon import DATA, Trait, traits_of
from native_host.detect.names.renown import spelling
from tools.names.lexicon import keys_of
from tools.names.pools import LANGUAGES, Pools

_HOUSEHOLD = 2.8
_USUAL, _EVERYDAY = 7, 11
_CALENDAR = "jan january march april june july august mai juni juli avril abril mayo julio monday friday sunday domingo"


def _known(pools: Pools) -> set[str]:
    given = {*pools["given"], *pools["given_en"], *pools["written_given"]}
    family = {
        *pools["written_family"],
        *(name for code in ("en", "de", "fr", "es") for name in pools[f"family_{code}"]),
    }
    people = pools["famous"] + pools["written_people"]
    # Alone, a word stands for the famous person only if few others bear it.
    alone = {*(name.split()[-1] for name in people), *pools["place"]} - given - family
    names = {name for name in alone if zipf_frequency(name, "en") >= _HOUSEHOLD}
    for name in people:
        words = name.split()
        if len(words) > 1:
            names.add(name)
        if len(words) > 2 and words[-1] not in family:
            names.add(f"{words[0]} {words[-1]}")
    names |= {name for name in pools["listed"] + pools["group"] if name not in given and name not in family}
    names.update(pools["written_brands"], pools["written_products"], pools["written_people"])
    return {spelling(Folded(name).lower.decode()) for name in names}


def _ordinary(pools: Pools) -> set[str]:
    words = [word for language in LANGUAGES for word in top_n_list(language, 60_000)]
    words += [word for word in pools["usual_noun_de"] + pools["noun_de"] if "ß" in word]
    traits = traits_of(keys_of(words)).astype(int).T
    english, german, french, spanish = traits[: Trait.ELSEWHERE]
    named = traits[Trait.LISTED] & 3 > 0
    in_english = (traits[Trait.EN_LOWER] + 1 - named >= traits[Trait.EN_TITLE]) & (english >= _USUAL - 1 + named)
    in_english |= (traits[Trait.EN_LOWER] + 1 >= traits[Trait.EN_TITLE]) & (traits[Trait.EN_LOWER] >= 10)
    in_german = (traits[Trait.DE_LOWER] >= np.maximum(traits[Trait.DE_TITLE], 5)) & (german >= _USUAL)
    as_noun = (
        (traits[Trait.DE_COMMON] >= 5) & (traits[Trait.LISTED] & 8 > 0) & (german > np.maximum(english + 1, _USUAL))
    )
    as_noun |= (traits[Trait.DE_COMMON] >= 12) & (german >= _USUAL)
    # Names travel between languages; a word that is far commoner in one of them belongs to it.
    romance = np.maximum(french, spanish)
    in_romance = romance >= np.maximum(np.maximum(english, german) + 3, _USUAL + 3 * named)
    personal = traits[[Trait.EN_GIVEN, Trait.EN_FAMILY, Trait.EN_COMPANY]].max(0)
    place = (traits[Trait.EN_PLACE] > np.maximum(personal, 8)) & (english >= _USUAL)
    plain = in_english | in_german | as_noun | in_romance | place
    chosen = [word for word, is_plain in zip(words, plain, strict=True) if is_plain and len(word) > 2]
    return set(Folded("\n".join(chosen + _CALENDAR.split())).lower.decode().split())


def _by_frequency(pools: Pools) -> Pools:
    """Words and names for the templates, the commonest first."""
    ranked = {}
    nouns, named = set(pools["noun_de"]), {*pools["given"], *pools["given_en"], *pools["family"], *pools["place"]}
    for language in LANGUAGES:
        words = np.array(list(filter(str.isalpha, top_n_list(language, 100_000))))
        traits = traits_of(keys_of(words.tolist())).astype(int).T
        titled = np.char.capitalize(words)
        if language == "de":
            plain = traits[Trait.DE_LOWER] > traits[Trait.DE_TITLE]
            listed = np.array([word in nouns and word not in named for word in titled.tolist()])
            ranked["usual_noun_de"] = titled[~plain & (listed | (traits[Trait.DE_COMMON] > 10))].tolist()
        elif language == "en":
            plain = traits[Trait.EN_LOWER] > traits[Trait.EN_TITLE]
        else:
            own = traits[LANGUAGES.index(language)]
            plain = (own >= _EVERYDAY) | (own > traits[Trait.ENGLISH] + 1) & (traits[Trait.LISTED] & 3 == 0)
        ranked[f"word_{language}"], ranked[f"rare_{language}"] = words[plain][:30_000].tolist(), words[plain].tolist()
        for pool in ("given", "family"):
            names = [name for name in pools[f"{pool}_{language}"] if name.isalpha()]
            levels = traits_of(keys_of(names))[:, LANGUAGES.index(language)].tolist()
            usual = sorted((-level, name) for level, name in zip(levels, names, strict=True) if level <= _EVERYDAY)
            ranked[f"usual_{pool}_{language}"] = [name for _, name in usual]
    return ranked


def main(work: Path) -> None:
    pools = json.loads((work / "pools.json").read_bytes())
    pools |= _by_frequency(pools)
    (work / "pools.json").write_text(json.dumps(pools))
    for name, entries in (("known", _known(pools)), ("ordinary", _ordinary(pools))):
        (DATA / f"{name}.txt").write_text("".join(f"{entry}\n" for entry in sorted(entries)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
