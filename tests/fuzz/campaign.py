"""Runs one target under atheris, which never returns. It goes on after a failure, and writes each one down."""

import hashlib
import os
import random
import time
import traceback
from collections import Counter

import atheris

from tests.fuzz import catalog, mutations
from tests.fuzz.inputs import as_bytes

_SLOW_SECONDS = 3
_SWOLLEN_SHARE = 0.2
"""Of the time."""
_EXAMPLES = 4
"""Of each place of failure."""


class Campaign:
    def __init__(self, name, folder, seconds):
        with atheris.instrument_imports(include=["native_host"]):
            self._target = catalog.load(name)
        self._seeds = list(map(as_bytes, self._target.SEEDS))
        self._name, self._folder, self._seconds = name, folder, seconds
        self._runs, self._swollen_seconds, self._failures = 0, 0.0, Counter()

    def run(self):
        corpus = self._folder / "corpus"
        corpus.mkdir(exist_ok=True)
        for number, seed in enumerate(self._seeds):
            (corpus / f"seed-{number}").write_bytes(seed)
            # The first calls load models and lexers, which is no slowness of an input's.
            self._failure(seed)
        self._began = time.process_time()
        longest = max(200, 2 * max(map(len, self._seeds)))
        # Its own limits go by the clock, which a busy machine would trip. This one only ends a run that hangs.
        options = [f"-max_len={longest}", "-timeout=300", "-report_slow_units=300", "-verbosity=0"]
        options += [f"-artifact_prefix={self._folder}/found/"]
        atheris.Setup([self._name, str(corpus), *options], self._try, custom_mutator=self._mutate)
        atheris.Fuzz()

    def _mutate(self, data, longest, seed):
        chance, words = random.Random(seed), self._target.WORDS
        if chance.random() < 0.2:
            return atheris.Mutate(data, longest)
        # A corpus drifts towards inputs that are refused at once.
        data = chance.choice(self._seeds) if chance.random() < 0.3 else data
        for _ in range(chance.randint(1, 3)):
            changed = chance.random() < 0.9 and mutations.with_other_json(data, words, chance)
            data = changed or mutations.with_words(data, words, chance)
        return data[:longest]

    def _try(self, data):
        self._examine(data)
        spent = time.process_time() - self._began
        if data and self._swollen_seconds < _SWOLLEN_SHARE * spent:
            self._examine(mutations.swollen(data, random))
            self._swollen_seconds += time.process_time() - self._began - spent
        if spent > self._seconds:
            print(f"{self._name}: {self._runs:,} runs in {spent:.0f} s of processor time", flush=True)
            os._exit(0)

    def _examine(self, data):
        self._runs += 1
        began = time.process_time()
        place = self._failure(data)
        seconds = time.process_time() - began
        if seconds > _SLOW_SECONDS:
            self._write_down("slow", data)
        elif place and self._failures[place] < _EXAMPLES:
            tries = min(600, 1 + int(1 / max(seconds, 1e-4)))
            self._write_down(place, mutations.shrunk(data, lambda less: self._failure(less) == place, tries))

    def _failure(self, data):
        try:
            self._target.check(data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "native_host" in frame.filename or "fuzz" in frame.filename]
            return f"{type(error).__name__}-{ours[-1].name.strip('<>')}-{ours[-1].lineno}"
        return None

    def _write_down(self, place, data):
        self._failures[place] += 1
        (self._folder / "found" / f"{place}-{hashlib.sha256(data).hexdigest()[:8]}").write_bytes(data)
