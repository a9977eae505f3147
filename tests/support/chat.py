"""Model-written values and pages for tests of a turn."""

import random
import re
import string

import pytest

from native_host.errors import SidekeepError
from native_host.harness.model import Reply

EMAIL = "o.tremblay@example.net"
IBAN = "DE89 3704 0044 0532 0130 00"
TOKEN = "ghp" + "_" + "".join(random.Random(3).choices(string.ascii_letters + string.digits, k=36))
NONCE = re.compile(r"\b[0-9a-f]{32}\b")


def page(text, url="https://news.example/story", title="A story", **more):
    return {"kind": "page", "url": url, "title": title, "text": text, **more}


def send(host, text, *attachments, after=None, **more):
    """A turn in a new conversation, or in that of an earlier reply."""
    if after:
        more["conversation"] = after["conversation"]
    return host.call("chat.send", **{"space": "chat", "text": text, "attachments": list(attachments), **more})


def stalled(host, model, **params):
    """A turn that has begun to answer: its request and its conversation."""
    model.queue(Reply("Slowly, and more", ending="stall"))
    host.notifications.clear()
    request = host.start("chat.send", **{"space": "chat", "text": "Go", **params})
    while host.step().get("method") != "chat.delta":
        pass
    return request, host.notifications[0]["params"]["conversation"]


def refusal(function, *args, **kwargs):
    with pytest.raises(SidekeepError) as caught:
        function(*args, **kwargs)
    return caught.value


def contents(request):
    return [message["content"] for message in request["messages"]]
