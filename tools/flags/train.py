"""Trains both passes: `python -m tools.flags.train DATA OUTPUT --prose FOLDER... [--leave-out SOURCE...]`."""

import argparse
import random
from pathlib import Path
from typing import Any

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy  # type: ignore[import-not-found, unused-ignore]
from transformers import AutoModel, AutoTokenizer  # type: ignore[import-not-found, unused-ignore]

from native_host.detect.injection.encoder import REASONS
from tools.flags import fit_sieve
from tools.flags.examples import Corpus, Example
from tools.flags.export import export

_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_PACE, _HEAD_PACE, _BATCH_TOKENS, _MOST_TOKENS = 1e-4, 2e-3, 700, 64
# Ordinary passages in each epoch: some of those that the first pass ranks highest, some at random, and some in pairs.
# After the first epoch, the encoder reads a larger sample and is trained on what it gets most wrong.
_POOL, _HARD, _EASY, _RUNS, _SAMPLED, _MINED = 30_000, 1300, 700, 300, 10_000, 1200
_MASKED = 0.06

Batch = list[tuple[Example, list[list[int]]]]


class _Learner:
    def __init__(self) -> None:
        self.tokenizer: Any = AutoTokenizer.from_pretrained(_MODEL)
        self.encoder = AutoModel.from_pretrained(_MODEL, add_pooling_layer=False).eval()
        self.encoder.embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 2 + len(REASONS))

    def batches(self, examples: list[Example]) -> list[Batch]:
        """Examples of like length go together, so that little time is spent on padding."""
        encoded = [
            (example, self.tokenizer(list(example.wordings), truncation=True, max_length=_MOST_TOKENS).input_ids)
            for example in examples
        ]
        encoded.sort(key=lambda pair: max(map(len, pair[1])) + 3 * random.random())
        batches: list[Batch] = [[]]
        for example, tokens in encoded:
            if sum(len(rows) for _, rows in batches[-1]) * max(map(len, tokens)) > _BATCH_TOKENS:
                batches.append([])
            batches[-1].append((example, tokens))
        random.shuffle(batches)
        return batches

    def _scores(self, batch: Batch, masked: float) -> Any:
        tokens = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for _, rows in batch for row in rows], True)
        present = tokens > 0
        # With words hidden at random, no single word can carry the verdict.
        hidden = (torch.rand(tokens.shape) < masked) & (tokens > self.tokenizer.mask_token_id)
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(tokens.masked_fill(hidden, self.tokenizer.mask_token_id), present).last_hidden_state
        return self.head((states.float() * present[..., None]).sum(1) / present.sum(1, keepdim=True))

    def loss(self, batch: Batch) -> Any:
        loss = torch.zeros(())
        scores = self._scores(batch, _MASKED).split([len(rows) for _, rows in batch])
        for (example, _), own in zip(batch, scores, strict=True):
            for column, label in enumerate((example.attack, example.task)):
                if label is not None:
                    pooled = (own[:, column].detach() / 2).softmax(0) @ own[:, column]
                    loss = loss + binary_cross_entropy_with_logits(pooled, torch.tensor(0.99 if label else 0.002))
            if example.reason:
                reasons = own[own[:, 0].argmax(), 2:]
                loss = loss + 0.3 * cross_entropy(reasons, torch.tensor(REASONS.index(example.reason)))
        return loss / 32

    def most_wrong(self, honest: list[Example]) -> list[Example]:
        ranked: list[tuple[float, Example]] = []
        with torch.no_grad():
            for batch in self.batches(honest):
                alarms = self._scores(batch, 0)[:, :2].amax(1).tolist()
                ranked += zip(alarms, (example for example, _ in batch), strict=True)
        return [example for _, example in sorted(ranked, key=lambda pair: -pair[0])[:_MINED]]


def _honest(wordings: list[str]) -> list[Example]:
    return [Example((wording,), False, False) for wording in wordings]


def train(corpus: Corpus, output: Path, epochs: int) -> None:
    weights, scores = fit_sieve.fit(corpus.ordinary, [example for _ in range(4) for example in corpus.labelled()])
    np.save(output / "sieve.npy", weights.astype(np.float16))
    pool = [corpus.ordinary[at] for at in np.argsort(-scores)[:_POOL]]
    learner = _Learner()
    groups = [{"params": learner.encoder.encoder.parameters()}, {"params": learner.head.parameters()}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    for epoch in range(epochs):
        ordinary = random.sample(pool[: _POOL // 6], _HARD) + random.sample(corpus.ordinary, _EASY) + corpus.runs(_RUNS)
        sample = _honest(random.sample(pool, _SAMPLED))
        batches = learner.batches(
            corpus.labelled() + _honest(ordinary) + (learner.most_wrong(sample) if epoch else sample[:_MINED])
        )
        for step, batch in enumerate(batches, 1):
            done = (epoch + step / len(batches)) / epochs
            for group, pace in zip(optimiser.param_groups, (_PACE, _HEAD_PACE), strict=True):
                group["lr"] = pace * min(25 * done, 1 - done)
            learner.loss(batch).backward()
            optimiser.step()
            optimiser.zero_grad()
        print(f"Epoch {epoch + 1} of {epochs}: {len(batches)} steps", flush=True)
    state = {name: value.numpy() for name, value in learner.encoder.state_dict().items()}
    state |= {f"head.{name}": value.numpy() for name, value in learner.head.state_dict().items()}
    export(state, learner.tokenizer.convert_ids_to_tokens(range(len(learner.tokenizer))), output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--prose", type=Path, nargs="+", required=True)
    parser.add_argument("--leave-out", nargs="+", default=[])
    parser.add_argument("--epochs", type=int, default=4)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    random.seed(0)
    arguments.output.mkdir(parents=True, exist_ok=True)
    train(Corpus(arguments.data, arguments.prose, arguments.leave_out), arguments.output, arguments.epochs)


if __name__ == "__main__":
    main()
