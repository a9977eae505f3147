"""Counts what reaches the test's own servers, and reads a host's ledger."""

import json
from collections import Counter
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

from native_host.harness.model import ScriptedModel


def count_requests(monkeypatch):
    """Requests by port, to every `http.server` of this process and whatever their path."""
    received, parse = Counter(), BaseHTTPRequestHandler.parse_request

    def counting(handler):
        received[handler.server.server_port] += 1
        return parse(handler)

    monkeypatch.setattr(BaseHTTPRequestHandler, "parse_request", counting)
    return received


def port_of(server):
    return urlsplit(server.url).port


def ledger(host, *purposes):
    """Oldest first."""
    rows = host.call("ledger.list", limit=1000)["rows"][::-1]
    return [row for row in rows if not purposes or row["purpose"] in purposes]


def set_budget(host, period, unit, amount):
    return host.call("budget.set", limits=[{"period": period, "unit": unit, "amount": amount}])


def warnings(host):
    return [each["params"]["words"] for each in host.notifications if each["method"] == "budget.warn"]


class ChargingModel(ScriptedModel):
    """Says that each answer took 100 tokens and cost ten cents."""

    def events(self, reply, request):
        usage = {"prompt_tokens": 90, "completion_tokens": 10, "cost": 0.1}
        for event in super().events(reply, request):
            yield json.dumps({"choices": [], "usage": usage}) if '"usage"' in event else event
