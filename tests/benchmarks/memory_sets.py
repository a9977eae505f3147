"""The public memory sets, and any number of short episodes in their words."""

import gzip
import json
import random
from collections import defaultdict
from itertools import pairwise
from pathlib import Path


def people(path: Path) -> list[dict]:
    with gzip.open(path) as lines:
        return [json.loads(line) for line in lines]


def scored(person: dict) -> list[dict]:
    """An adversarial question has no answer in its evidence."""
    return [question for question in person["questions"] if question["category"] != "adversarial"]


def short_episodes(folder: Path, count: int) -> list[str]:
    """Distinct runs of 8 to 16 words, each word one that follows the last somewhere in the sets."""
    following = defaultdict(list)
    for path in sorted(folder.glob("*.jsonl.gz")):
        for episode in (each for person in people(path) for each in person["episodes"]):
            words = [word for word in episode["text"].split() if word.rstrip(".,!?").isalpha()]
            for word, after in pairwise(words):
                following[word].append(after)
    chance, texts = random.Random(0), {}
    while len(texts) < count:
        words = [chance.choice(("I", "My", "We", "The"))]
        for _ in range(chance.randint(7, 15)):
            words.append(chance.choice(following.get(words[-1]) or ["and"]))
        texts[" ".join(words)] = None
    return list(texts)
