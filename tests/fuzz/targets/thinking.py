"""The text is what a model says and passes to a tool. Each API streams it in pieces, and it must arrive as it was."""

import json
import re

from tests.fuzz import served
from tests.fuzz.inputs import coarsely, cuttings, text_of

SEEDS = ["<think>Is 1 < 2?</think>\n\nYes: </think> is a tag.", " [THINK]a[/THINK]<thought>b", "Été\u2028😀 <thi"]
WORDS = [
    *'<>[]/ \n\r\u2028\x85\ufeff"\\aé😀',
    *("<think>", "</think>", "<thinking>", "</thinking>", "<thought>", "</thought>", "[THINK]", "[/THINK]"),
    *("think", "</thi", "ing>", "[DONE]", "data: "),
]
_THOUGHT = re.compile(r"\s*(?:<(think|thinking|thought)>(.*?)(?:</\1>|\Z)|\[THINK\](.*?)(?:\[/THINK\]|\Z))", re.DOTALL)


def _openai(pieces, arguments):
    calls = [{"id": "a", "function": {"name": "say"}}, *({"function": {"arguments": each}} for each in arguments)]
    deltas = [*({"content": each} for each in pieces), *({"tool_calls": [{"index": 0, **each}]} for each in calls)]
    return [*({"choices": [{"delta": each}]} for each in deltas), {"choices": [{"finish_reason": "tool_calls"}]}]


def _anthropic(pieces, arguments):
    return [
        {"type": "content_block_start", "content_block": {"type": "text"}},
        *({"type": "content_block_delta", "delta": {"text": each}} for each in pieces),
        {"type": "content_block_start", "index": 1, "content_block": {"type": "tool_use", "id": "a", "name": "say"}},
        *({"type": "content_block_delta", "index": 1, "delta": {"partial_json": each}} for each in arguments),
        {"type": "message_stop"},
    ]


def _ollama(pieces, arguments):
    call = {"function": {"name": "say", "arguments": json.loads("".join(arguments))}}
    return [*({"message": {"content": each}} for each in pieces), {"message": {"tool_calls": [call]}, "done": True}]


def check(data):
    said = text_of(data)
    reasoning, at = "", 0
    while thought := _THOUGHT.match(said, at):
        reasoning, at = reasoning + (thought[2] or thought[3] or ""), thought.end()
    answer = said[at:].lstrip()
    api, stream = [("openai", _openai), ("anthropic", _anthropic), ("ollama", _ollama)][len(data) % 3]
    arguments = coarsely(json.dumps({"text": said}, ensure_ascii=False))
    for pieces in cuttings(said):
        heard = served.heard(api, [json.dumps(each, ensure_ascii=False).encode() for each in stream(pieces, arguments)])
        assert (heard.text, heard.reasoning, heard.outcome) == (answer, reasoning, "done")
        assert [(name, json.loads(written)) for name, written in heard.calls] == [("say", {"text": said})]
