"""Recorded events, as the extension sends them."""

from tests.support.agent_runs import SHOP

POST = {"action": f"{SHOP}send", "method": "post", "is_search": False, "sensitive": [], "submit_names": ["Send"]}
SEARCH = POST | {"method": "get", "is_search": True, "submit_names": ["Search"]}


def did(deed, name=None, value=None, url=SHOP, role="textbox", **live):
    event = {"did": deed, "url": url, "value": value}
    if name is None:
        return event
    element = {
        "ref": name, "role": role, "name": name, "labels": [], "type": "", "autocomplete": "", "sensitive": "",
        "href": "", "download": False, "submits": False, "form": None, "page_has_card_fields": False,
        "frame_urls_nearby": [], "frames": [url],
    }  # fmt: skip
    cues = [{"by": "role", "text": name, "role": role}, {"by": "selector", "text": f"#e{len(name)}"}]
    return event | {"element": element | live, "cues": cues}
