"""The lines of Ollama's chat API."""

from tests.fuzz import served

SEEDS = [
    '{"message":{"thinking":"Hm","content":""}}\n{"message":{"content":"Hi"},"done":false}\n'
    '{"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}',
    '{"message":{"tool_calls":[{"id":"a","function":{"name":"open","arguments":{"u":[1]}}}]}}\n{"done":true}',
    '{"error":"model \\"m\\" not found"}',
]
WORDS = [*served.WORDS, "done", "done_reason", "length", "content", "thinking", "tool_calls", "function", "arguments"]


def check(data):
    served.heard("ollama", data.split(b"\n"))
