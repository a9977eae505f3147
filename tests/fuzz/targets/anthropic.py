"""Each line is the data of a server-sent event of the Messages API."""

from tests.fuzz import served

SEEDS = [
    '{"type":"message_start","message":{"usage":{"input_tokens":9,"cache_read_input_tokens":4}}}\n'
    '{"type":"content_block_start","index":0,"content_block":{"type":"thinking"}}\n'
    '{"type":"content_block_delta","index":0,"delta":{"thinking":"Hm","signature":"s"}}\n'
    '{"type":"content_block_start","index":1,"content_block":{"type":"text","text":"Hi"}}\n'
    '{"type":"content_block_start","index":2,"content_block":{"type":"tool_use","id":"a","name":"open"}}\n'
    '{"type":"content_block_delta","index":2,"delta":{"partial_json":"{\\"u\\":[1]}"}}\n'
    '{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":5}}\n{"type":"message_stop"}',
    '{"type":"content_block_start","content_block":{"type":"redacted_thinking","data":"x"}}\n{"type":"message_stop"}',
    '{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}',
]
WORDS = [
    *served.WORDS,
    *("text", "thinking", "redacted_thinking", "tool_use", "signature", "partial_json", "stop_reason", "max_tokens"),
    *("refusal", "message_stop", "content_block_start", "content_block_delta", "cache_creation_input_tokens", "usage"),
]


def check(data):
    served.heard("anthropic", data.split(b"\n"))
