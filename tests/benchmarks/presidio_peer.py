"""Presidio for the benchmarks, in an environment of its own: a JSON text a line in, spans and time out."""

import json
import sys
import time

import tldextract
from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import NlpEngineProvider

# Its e-mail recogniser would otherwise fetch the public suffix list.
tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())

provider = NlpEngineProvider()
ignored = provider.nlp_configuration["ner_model_configuration"]["labels_to_ignore"]
ignored[:] = [label for label in ignored if label not in ("ORG", "ORGANIZATION")]
analyzer = AnalyzerEngine(nlp_engine=provider.create_engine())
NAMES = {"PERSON": "person", "ORGANIZATION": "org"}
# Dates, links and nationalities are not to be hidden, so finding them would only cost it precision.
WANTED = sorted(set(analyzer.get_supported_entities()) - {"DATE_TIME", "URL", "NRP"})
# spaCy needs about 1 GB for each 100,000 characters that it is given at once.
PIECE = 100_000

for line in sys.stdin:
    text, began = json.loads(line), time.perf_counter()
    spans = [
        {"start": at + found.start, "end": at + found.end, "kind": NAMES.get(found.entity_type, found.entity_type)}
        for at in range(0, len(text), PIECE)
        for found in analyzer.analyze(text[at : at + PIECE], "en", entities=WANTED)
    ]
    print(json.dumps({"seconds": time.perf_counter() - began, "spans": spans}), flush=True)
