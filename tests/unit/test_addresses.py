import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from native_host.guards.addresses import PRIVATE_ADDRESS_PATTERNS, parse_address, without_query
from native_host.guards.links import addresses_in
from native_host.guards.sites import is_web_chat


@pytest.mark.parametrize(
    ("url", "bare"),
    [
        ("HTTPS://me:pw@Mail.example:8443/a/../in?to=x#y", "https://mail.example:8443/in"),
        ("file:///notes/a.pdf#page=2", "file:///notes/a.pdf"),
        ("data:text/plain,private", "data:"),
        ("http://[broken", ""),
    ],
)
def test_without_query(url, bare):
    assert without_query(url) == bare


@pytest.mark.parametrize("host", ["localhost.", "0x7f.1", "2130706433", "[::1]", "[::ffff:10.0.0.1]", "nas", "a.local"])
def test_private_hosts_in_any_spelling(host):
    assert parse_address(f"http://{host}/").is_private


def test_a_public_name_is_not_private():
    assert not parse_address("https://localhost.example.org/").is_private


octets = st.sampled_from([0, 2, 10, 15, 16, 18, 19, 20, 31, 32, 51, 63, 64, 100, 113, 127, 128, 168, 254])
firsts = st.sampled_from([0, 1, 10, 11, 100, 127, 169, 172, 192, 198, 203, 223, 224, 240, 255])
numbers = st.builds("{}.{}.{}.1".format, firsts, octets, octets)
names = st.sampled_from(["nas", "nas.", "a.b.local.", "x.lan", "[::1]", "local.example", "10.0.0.1.example", "a.plan"])


@settings(derandomize=True, max_examples=500)
@given(numbers | names, st.sampled_from(["", "me@", "nas:1@"]), st.sampled_from(["", ":8080"]))
def test_the_patterns_for_blocking_rules_agree_with_the_gate(host, user, port):
    address = parse_address(f"https://{user}{host}{port}/x@nas/a.local/?http://10.0.0.1/")
    assert any(re.match(pattern, address.href) for pattern in PRIVATE_ADDRESS_PATTERNS) == address.is_private


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://www.Claude.AI./new", True),
        ("https://%63laude。ai", True),
        ("blob:https://claude.ai/1", True),
        ("https://huggingface.co//%63hat/x", True),
        ("https://huggingface.co/chatty", False),
        ("https://claude.ai@notclaude.ai/", False),
    ],
)
def test_web_chat_sites(url, expected):
    assert is_web_chat(url) == expected


def test_addresses_in_prose_and_markdown():
    text = "See [https://a.example](https://b.example/Inc.), www.c.example/x. 请看https://d.example/y。me@mail.e.com"
    expected = {"a.example/", "b.example/Inc", "b.example/Inc.", "www.c.example/x", "d.example/y"}
    assert addresses_in(text) == {f"https://{address}" for address in expected}


def test_the_generated_tables_are_current():
    script = Path(__file__).parents[2] / "tools" / "generate_tables.py"
    assert subprocess.run([sys.executable, script, "--check"], check=False).returncode == 0
