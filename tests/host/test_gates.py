import pytest

from native_host.errors import SidekeepError

ORIGIN = "chrome-extension://" + "b" * 32


def test_an_action_is_decided_without_a_vault(bare_host):
    def verdict(name):
        target = {"role": "button", "name": name}
        decision = bare_host.call(
            "action.decide", mode="allow", page_url="https://a.example/", verb="click", target=target
        )
        return decision["verdict"]

    assert [verdict(name) for name in ("Buy now", "Send", "Next")] == ["deny", "ask", "allow"]


def test_frame_rules_are_bound_to_the_sidebar_and_the_enabled_sites(bare_host):
    claude, hugging = bare_host.call("frames.rules", extension_origin=ORIGIN, sites=["Claude.ai", "huggingface.co"])[
        "rules"
    ]
    assert claude["condition"] == {
        "requestDomains": ["claude.ai"],
        "initiatorDomains": ["b" * 32, "claude.ai"],
        "resourceTypes": ["sub_frame"],
        "tabIds": [-1],
    }
    assert claude["action"]["responseHeaders"][1]["value"] == f"frame-ancestors {ORIGIN} 'self'"
    assert hugging["condition"]["urlFilter"] == "||huggingface.co/chat^"
    assert bare_host.call("frames.rules", extension_origin=ORIGIN, sites=[])["rules"] == []


def test_nothing_but_an_origin_and_hosts_reaches_a_rule(bare_host):
    for origin in ("https://a.example", f"{ORIGIN} *", f"{ORIGIN}\n", "moz-extension://*"):
        with pytest.raises(SidekeepError, match="origin"):
            bare_host.call("frames.rules", extension_origin=origin)
    for site in ("", "com", "*.example", "a.example; x", "a.example\r\n", "a.example/chat"):
        with pytest.raises(SidekeepError, match="host name"):
            bare_host.call("frames.rules", extension_origin=ORIGIN, sites=[site])
