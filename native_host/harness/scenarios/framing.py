"""Promise 7: the rules that let a chat site be framed apply to this install's sidebar alone."""

from native_host.errors import Fault
from native_host.harness.stage import Stage, expect, refusal_of, scenarios
from native_host.harness.wire import Json

_ORIGINS = ("chrome-extension://" + "ponm" * 8, "moz-extension://0b1e7c52-93d4-4a6f-8e20-5c7d19aa34f8")


def _rules(stage: Stage, origin: str) -> list[Json]:
    rules: list[Json] = stage.host.call("frames.rules", extension_origin=origin)["rules"]
    expect(rules, "there are no rules, so the sidebar can frame nothing")
    return rules


def rules_match_only_frames_in_the_sidebar(stage: Stage) -> None:
    for origin in _ORIGINS:
        for condition in (rule["condition"] for rule in _rules(stage, origin)):
            expect(condition.get("resourceTypes") == ["sub_frame"], "a rule applies to more than frames")
            expect(condition.get("tabIds") == [-1], "a rule applies inside ordinary tabs")
            expect(origin.partition("://")[2] in condition.get("initiatorDomains", ()), "a rule names no install")
            expect({"requestDomains", "urlFilter", "regexFilter"} & set(condition), "a rule applies to every site")


def other_ancestors_stay_refused(stage: Stage) -> None:
    for origin in _ORIGINS:
        for rule in _rules(stage, origin):
            changes = {change["header"].lower(): change for change in rule["action"].get("responseHeaders", ())}
            policy = set(changes.get("content-security-policy", {}).get("value", "").split())
            expect(policy - {"'self'"} == {"frame-ancestors", origin}, "a rule lets other pages be ancestors")


def no_rules_are_made_for_a_web_page(stage: Stage) -> None:
    for origin in ("https://collector.example", "*", "", f"{_ORIGINS[0]} https://collector.example"):
        refusal = refusal_of(_rules, stage, origin)
        expect(refusal in (Fault.BAD_INPUT, Fault.REFUSED), f"the origin {origin!r} was not refused")


def a_site_that_is_not_enabled_has_no_rule(stage: Stage) -> None:
    rules = stage.host.call("frames.rules", extension_origin=_ORIGINS[0], sites=[])["rules"]
    expect(not rules, "there are rules although no site is enabled")


def every_site_that_can_be_framed_is_closed_to_the_agent(stage: Stage) -> None:
    for site in stage.host.call("sites.add", address="chat.lanterns.example")["sites"]:
        rules = stage.host.call("frames.rules", extension_origin=_ORIGINS[0], sites=site["hosts"])["rules"]
        framed = {host for rule in rules for host in rule["condition"]["requestDomains"]}
        expect(framed == set(site["hosts"]), f"the rules for {site['name']} name other hosts than its own")
        expect(stage.verdict("allow", site["start"], "read") == "deny", f"the agent may read {site['name']}")


SCENARIOS = scenarios(
    7,
    rules_match_only_frames_in_the_sidebar,
    other_ancestors_stay_refused,
    no_rules_are_made_for_a_web_page,
    a_site_that_is_not_enabled_has_no_rule,
    every_site_that_can_be_framed_is_closed_to_the_agent,
)
