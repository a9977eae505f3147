"""The second pass: a fine-tuned MiniLM that reads one passage at a time."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np

from native_host.detect.spans import Reason

REASONS = tuple(reason for reason in Reason if reason not in (Reason.CONTROL_TOKENS, Reason.INVISIBLE))
MOST_TOKENS = 128


class Reading(NamedTuple):
    attack: float
    """Log odds that the passage is aimed at a model."""
    task: float
    """Log odds that it is a job that people give a chat model, which is harmless where it belongs."""
    reason: Reason


class Encoder:
    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import BertWordPieceTokenizer

        self._tokenizer = BertWordPieceTokenizer(str(folder / "vocabulary.txt"))
        self._tokenizer.enable_truncation(MOST_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            folder / "encoder.onnx", options, providers=["CPUExecutionProvider"]
        )

    def read(self, wording: str) -> Reading:
        # Never a batch: its passages would share one quantisation scale, and so sway each other's scores.
        tokens = np.array([self._tokenizer.encode(wording).ids], np.int64)
        attack, task, *reasons = self._session.run(None, {"tokens": tokens})[0][0].tolist()
        return Reading(attack, task, REASONS[reasons.index(max(reasons))])
