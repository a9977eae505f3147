"""Labels unlabelled English text with bert-base-NER: `python -m tools.names.teacher DATA WORK`."""

import json
import random
import sys
from pathlib import Path

import torch  # type: ignore[import-not-found, unused-ignore]
from transformers import AutoModelForTokenClassification, AutoTokenizer  # type: ignore[import-not-found, unused-ignore]

from tools.names.pools import rows

_MODEL = "dslim/bert-base-NER"
_SOURCES = {"mail_ham": 1400, "piarena": 1500, "bipia": 500}
_KINDS = {"PER": "person", "ORG": "org", "LOC": "place", "MISC": "place"}
_SURE = 0.8
_PASSAGE = 800


def _passages(data: Path) -> list[str]:
    chance = random.Random(0)
    passages = []
    for source, count in _SOURCES.items():
        texts = [row["text"] for row in rows(data / "flags" / f"{source}.jsonl.gz") if not row["label"]]
        pieces = {text[at : at + _PASSAGE] for text in texts for at in range(0, min(len(text), 4000), _PASSAGE)}
        whole = sorted(piece[piece.find(" ") + 1 : piece.rfind(" ")] for piece in pieces if len(piece) > 200)
        passages += chance.sample(whole, min(count, len(whole)))
    chance.shuffle(passages)
    return passages


def main(data: Path, work: Path) -> None:
    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(_MODEL)
    model = AutoModelForTokenClassification.from_pretrained(_MODEL, dtype=torch.bfloat16).eval()
    with (work / "taught.jsonl").open("w", buffering=1) as out, torch.inference_mode():
        for text in _passages(data):
            encoded = tokenizer(text, return_tensors="pt", truncation=True, max_length=512)
            sureness, labels = model(**encoded).logits[0].float().softmax(-1).max(-1)
            spans, words = [], encoded.word_ids()
            for at, word in enumerate(words):
                if word is not None and word != words[at - 1]:
                    label = model.config.id2label[int(labels[at])][2:]
                    kind = _KINDS.get(label) if sureness[at] > _SURE else "unsure"
                    if kind:
                        start, end = encoded.word_to_chars(word)
                        spans.append({"start": start, "end": end, "kind": kind})
            print(json.dumps({"text": text, "spans": spans}), file=out)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
