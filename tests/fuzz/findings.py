"""Inputs that once failed their target's check, by target and by what went wrong."""

import json

from tests.fuzz.targets.cleaning import SCOTLAND
from tests.fuzz.targets.memory_file import export_of


def _chunks(*deltas):
    return "".join(json.dumps({"choices": [{"delta": delta}]}) + "\n" for delta in deltas) + "[DONE]"


def _call(index, arguments="{}"):
    return {"tool_calls": [{"index": index, "id": "a", "function": {"name": "open", "arguments": arguments}}]}


FINDINGS = {
    "amounts": {
        "a second word of scale passed for a currency": "0 billion Mrd",
        "a stray dot became the decimal point of a result": "£.-1",
        "a Turkish letter in a word of scale was an internal error": "5 MİO",
        "thousands in other digits were read as decimals": "٣.000¥",
        "a minus before a bracket stayed in the currency": "1 kr-)",
        "a stray dot followed the digits of a result": "9.-.-k.kr",
    },
    "backup_file": {
        "a deeply nested wrapped key was an internal error": '=Sidekeep backup 1\n{"s":' + "[" * 5000,
    },
    "cleaning": {
        "a long s kept a bare fence from being seen": "outſidetext[0123456789abcdef",
        "a Turkish i kept a bare fence from being seen": "outsİde text: 0123456789abcdef",
        "a long fence was cut off inside a flag": "⟦outside text" + "x" * 597 + SCOTLAND,
        "tag characters kept a long run of selectors from being seen": "\ufe00\ufe01\U000e0041" * 9,
    },
    "frames": {
        "a broken escape passed for half a surrogate pair": '"\\ud8no"',
        "a broken escape in a part ended the reading of frames": '{"method":"part","\\ud8no":5}',
        "a capital U passed for an escape": '"\\Ud83d"',
        "a capital U in a part ended the reading of frames": '{"method":"part","\\Ud83d":5}',
    },
    "markers": {
        "a later bracket decided what a marker was": "\\[AMOUNT1⟧\\]",
        "an escaped marker after a word was cut in two": "b\\[PERSON1\\]",
        "a bare marker inside brackets was cut in two": "[see EMAIL_1]",
    },
    "memory_file": {
        "a time was imported that made the next export unreadable": export_of(
            {"text": "Hello", "at": "1900-01-01T00:00:00+02:00"}
        ),
        "a text was masked again after its preview": export_of({"text": "My password is " + "ab " * 150}),
    },
    "ollama": {
        "a negative count of tokens was booked": '{"done":true,"eval_count":-1}',
    },
    "openai": {
        "two calls shared an id": _chunks(_call(0), _call(1)),
        "a huge number in signed reasoning could not be stored": _chunks({"reasoning_details": [{"n": 10**30}]}),
        "deep arguments could not be sent back": _chunks(_call(0, '{"a":' + "[" * 5000)),
        "a negative cost was booked": '{"usage":{"prompt_tokens":1,"cost":-9}}\n[DONE]',
    },
}
