"""Each line is the data of a server-sent event of chat completions."""

from tests.fuzz import served

SEEDS = [
    '{"choices":[{"delta":{"content":"<think>Hm</think>Hi","reasoning":"so"}}]}\n'
    '{"choices":[{"delta":{"refusal":null},"finish_reason":"stop"}]}\n'
    '{"usage":{"prompt_tokens":9,"completion_tokens":2,"prompt_tokens_details":{"cached_tokens":4},"cost":0.1}}\n[DONE]',
    '{"choices":[{"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"open","arguments":"{\\"u"}}]}}]}\n'
    '{"choices":[{"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\\":1}"},"extra_content":{"s":1}}]}}]}\n'
    '{"choices":[{"message":{"tool_calls":[{"index":1,"id":"b","function":{"name":"read","arguments":{}}}]}}]}\n[DONE]',
    '{"choices":[{"delta":{"reasoning_details":[{"type":"reasoning.text","index":0,"text":"a"}]}}]}\n'
    '{"choices":[{"delta":{"reasoning_details":[{"type":"reasoning.text","index":0,"signature":"s"}]}}]}\n'
    '{"choices":[{"delta":{"content":[{"thinking":[{"text":"b"}],"signature":"t"},{"text":"c"}]}}]}\n[DONE]',
    '{"error":{"code":400,"type":"invalid","message":"maximum context length is 4096 tokens"}}',
]
WORDS = [
    *served.WORDS,
    *("[DONE]", "length", "content_filter", "finish_reason", "reasoning.summary", "reasoning.encrypted", "summary"),
    *("text", "signature", "refusal", "extra_content", "reasoning_content", "must alternate", "stream_options"),
]


def check(data):
    served.heard("openai", data.split(b"\n"))
