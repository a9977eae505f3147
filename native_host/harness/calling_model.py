"""A scripted model that also calls tools."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from native_host.harness.model import Reply, ScriptedModel
from native_host.harness.wire import Json


@dataclass(frozen=True)
class Calls(Reply):
    """A reply that ends in a tool call, whether or not the tool was offered."""

    tool: str = "remember"
    arguments: Mapping[str, object] = field(default_factory=dict)


class CallingModel(ScriptedModel):
    def events(self, reply: Reply, request: Json) -> Iterator[str]:
        for event in super().events(reply, request):
            if isinstance(reply, Calls) and '"finish_reason": "stop"' in event:
                function = {"name": reply.tool, "arguments": json.dumps(reply.arguments)}
                call = {"index": 0, "id": f"call_{len(self.requests)}", "type": "function", "function": function}
                choice = {"index": 0, "delta": {"tool_calls": [call]}, "finish_reason": "tool_calls"}
                yield json.dumps({"choices": [choice]})
            else:
                yield event
