"""Trains the network: `python -m tools.names.train DATA WORK OUTPUT [SOURCE TO LEAVE OUT ...]`."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from numpy.typing import NDArray
from torch import nn
from torch.nn.functional import cross_entropy, dropout, embedding, pad, relu  # type: ignore[import-not-found, unused-ignore]

from native_host.detect.folding import Folded
from native_host.detect.names.features import AFFIXES, NEIGHBOURS, WINDOW, describe
from native_host.detect.names.lexicon import Trait, rows_of, tokens_of
from native_host.detect.names.tokens import SHAPES, Tokens
from tools.names.corpus import Row, documents

Batch = dict[str, Any]
_CLASSES = {"person": 1, "org": 2, "unsure": -100, "place": 3}
_WELL_KNOWN = 1.0
# Affixes learn slowly, or they would learn the training names by heart.
_AFFIX_PACE = 0.1
_TOKEN, _HIDDEN, _SUMMARY, _LAST = 32, 80, 16, 48
_EPOCHS, _BATCH, _OWN_VECTORS = 6, 1024, 3000


def _example(row: Row, common: NDArray[np.uint32]) -> Batch | None:
    view = Folded(row["text"])
    tokens = Tokens(view.cased)
    if not len(tokens) or not len((features := describe(tokens)).candidates):
        return None
    classes = np.zeros(len(row["text"]) + 1, np.int64)
    for span in row["spans"]:
        classes[span["start"] : span["end"]] = _CLASSES[span["kind"]]
    read = np.unique(features.windows)
    read = read[read < len(tokens)]
    words = features.words[read]
    classes = classes[[view.origin(start) for start in tokens.starts[features.candidates].tolist()]]
    # A small town looks like any unknown name. Teaching the network to show it would teach it to show those too.
    known = features.traits[features.words[features.candidates], : Trait.ELSEWHERE].max(1) > _WELL_KNOWN
    classes[classes == _CLASSES["place"]] = np.where(known, 0, _CLASSES["unsure"])[classes == _CLASSES["place"]]
    return {
        "traits": features.traits[words].astype(np.float16),
        "common": rows_of(common, features.keys)[words],
        "affixes": features.affixes.T[words],
        "forms": features.forms[read],
        "windows": read.searchsorted(features.windows),
        "neighbours": features.neighbours,
        "surroundings": features.surroundings,
        "classes": classes,
    }


def _joined(examples: list[Batch]) -> Batch:
    for indices, counted in (("windows", "forms"), ("neighbours", "classes")):
        offset, total = 0, sum(len(example[counted]) for example in examples)
        for example in examples:
            size = len(example[counted])
            example[indices] = np.where(example[indices] == size, total, example[indices] + offset)
            offset += size
    return {name: torch.from_numpy(np.concatenate([example[name] for example in examples])) for name in examples[0]}


def _batches(found: list[Row], common: NDArray[np.uint32]) -> Iterator[Batch]:
    examples, size = [], 0
    for example in filter(None, (_example(row, common) for row in found)):
        examples.append(example)
        size += len(example["classes"])
        if size >= _BATCH:
            yield _joined(examples)
            examples, size = [], 0


class _Model(nn.Module):  # type: ignore[misc, unused-ignore]
    """The twin of `detect.names.network.Network`."""

    def __init__(self, meanings: NDArray[np.float32], frequent: NDArray[np.intp]) -> None:
        super().__init__()
        self.fixed = torch.from_numpy(meanings)
        self.own_rows = torch.zeros(len(meanings), dtype=torch.long)
        self.own_rows[frequent] = torch.arange(1, len(frequent) + 1)
        self.projection = nn.Linear(meanings.shape[1], _TOKEN, bias=False)
        self.projection.weight.data *= 0.3
        self.own_vectors = nn.Parameter(torch.zeros(len(frequent) + 1, _TOKEN))
        self.affixes = nn.Parameter(torch.zeros(AFFIXES, _TOKEN))
        self.forms = nn.Parameter(torch.randn(SHAPES * 4, _TOKEN) * 0.2)
        sizes = {
            "traits": (Trait.LISTED + 6, 64), "word": (64, _TOKEN), "window": (len(WINDOW) * _TOKEN, _HIDDEN),
            "surroundings": (5, _HIDDEN), "summary": (_HIDDEN, _SUMMARY), "own": (_HIDDEN, _LAST),
            "around": (len(NEIGHBOURS) * _SUMMARY, _LAST), "verdict": (_LAST, 3),
        }  # fmt: skip
        self.layers = nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})

    def meanings(self, rows: Any) -> Any:
        return self.projection(self.fixed[rows]) + embedding(self.own_rows[rows], self.own_vectors, padding_idx=0)

    def forward(self, batch: Batch) -> Any:
        layers, count = self.layers, len(batch["forms"])
        traits = batch["traits"].float()
        # Training names come from the lists and real ones often do not, so each kind of evidence is at times withheld.
        traits[:, Trait.LISTED : Trait.LISTED + 2] *= torch.rand(count, 1) > 0.25
        tokens = layers["word"](relu(layers["traits"](traits))) + embedding(batch["forms"], self.forms)
        tokens = tokens + self.meanings(batch["common"] * (torch.rand(count) > 0.12))
        tokens = (
            tokens + dropout(torch.ones(count, 1), 0.4) * embedding(batch["affixes"], self.affixes).sum(1) * _AFFIX_PACE
        )
        hidden = (torch.rand(batch["windows"].shape) < 0.05) & torch.from_numpy(abs(WINDOW) > 1)
        windows = embedding(batch["windows"].masked_fill(hidden, count), pad(relu(tokens), (0, 0, 0, 1))).flatten(1)
        alone = dropout(relu(layers["window"](windows) + layers["surroundings"](batch["surroundings"])), 0.1)
        around = embedding(batch["neighbours"], pad(relu(layers["summary"](alone)), (0, 0, 0, 1))).flatten(1)
        return layers["verdict"](relu(layers["own"](alone) + layers["around"](around)))

    def exported(self) -> dict[str, Any]:
        weights = {name: value.t() for name, value in self.layers.state_dict().items()}
        weights |= {"meanings": self.meanings(slice(None)), "affixes": self.affixes * _AFFIX_PACE, "forms": self.forms}
        return {name: value.detach().half().contiguous().numpy() for name, value in weights.items()}


def main(data: Path, work: Path, output: Path, left_out: set[str]) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    stored = np.load(work / "meanings.npz")
    marks = tokens_of(" ".join("\n\t!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~中") + " 0 00 000 0000 00000").keys
    keys = np.union1d(stored["keys"], marks)
    batches = list(_batches(documents(data, work, left_out), keys))
    counts = np.bincount(np.concatenate([batch["common"] for batch in batches]), minlength=len(keys))
    model = _Model(stored["meanings"][rows_of(stored["keys"], keys)], np.argsort(-counts[1:])[:_OWN_VECTORS] + 1)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, total_steps=_EPOCHS * len(batches), pct_start=0.1)
    chance = random.Random(0)
    for epoch in range(_EPOCHS):
        total = 0.0
        for batch in chance.sample(batches, len(batches)):
            loss = cross_entropy(model(batch), batch["classes"])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / len(batches):.4f} over {len(batches)} batches", flush=True)
    np.savez(output, keys=keys, **model.exported())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), set(sys.argv[4:]))
