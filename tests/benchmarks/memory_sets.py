"""The public memory sets, and any number of short episodes in their words."""

import gzip
import json
import random
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

INDIRECT = {
    "Suggest a dinner recipe": "I am vegetarian.",
    "What should I bake for the party?": "I am allergic to peanuts.",
    "What's the weather usually like here in March?": "I live in Lyon.",
    "Find a restaurant for Friday": "I avoid gluten.",
    "Write a function that parses dates": "I prefer Python to JavaScript.",
    "Ideas for a weekend outing": "I have two young children.",
    "Plan a workout for me": "I have a bad knee.",
    "Which wine goes with fish?": "I don't drink alcohol.",
    "Is this houseplant safe?": "I have a cat.",
    "How do I install Docker?": "I use Fedora on my laptop.",
    "How should I get to Berlin?": "I am afraid of flying.",
    "Recommend a book": "I love science fiction.",
    "Help me with my CV": "I work as a nurse.",
    "Gift ideas for my wife": "My wife loves gardening.",
    "Can I take ibuprofen?": "I am pregnant.",
    "What should I have for breakfast?": "I am diabetic.",
    "Suggest a hotel in Rome": "I use a wheelchair.",
    "Which phone should I buy?": "I am on a tight budget.",
    "Make me a playlist": "I like jazz.",
    "Do I need a visa for Japan?": "I am a Brazilian citizen.",
}
"""Model-written requests, each with a fact that it needs and does not name."""
IMPERSONAL = [
    "Explain how TCP congestion control works",
    "What is 17 times 23?",
    "Summarise this page",
    "Who won the 1998 World Cup?",
    "Translate this into German",
    "Hello",
    "Thanks, that helps",
    "Why is the sky blue?",
    "Write a haiku about autumn",
    "What is the capital of Peru?",
    "How does a mortgage work?",
    "Fix the grammar in this sentence",
    "What caused the First World War?",
    "Make it shorter",
    "Define entropy",
    "What does this error mean?",
    "Can you help me?",
    "Tell me a joke",
    "How far away is the moon?",
    "Is this article reliable?",
]
"""Model-written requests that need none of those facts."""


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
