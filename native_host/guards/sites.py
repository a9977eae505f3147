"""The one table of web-chat sites. It drives both the frame rules and the refusal to read or act on them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from native_host.guards.addresses import Address, parse_address

HOST_NAME = re.compile(r"localhost|(?:[a-z0-9][a-z0-9-]{0,62}\.){1,20}[a-z0-9][a-z0-9-]{0,62}")
"""What a site may be called. Any other single label would take in a whole top-level domain."""

_WRAPPERS = re.compile("(?:blob:|view-source:|filesystem:)+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Site:
    name: str
    host: str
    """Its subdomains belong to the site too."""
    path: str = ""
    """When only this folder of the host is the chat."""
    start: str = ""
    """The address to open. A former host of a site has none."""

    def holds(self, address: Address) -> bool:
        if not address.is_under(self.host):
            return False
        # Servers commonly ignore case, escapes and doubled slashes.
        path = "/".join(part for part in unquote(address.path).lower().split("/") if part)
        return f"/{path}/".startswith(f"{self.path}/")


WEB_CHAT_SITES = (
    Site("ChatGPT", "chatgpt.com", start="https://chatgpt.com/"),
    Site("ChatGPT", "chat.openai.com"),
    Site("Claude", "claude.ai", start="https://claude.ai/new"),
    Site("Gemini", "gemini.google.com", start="https://gemini.google.com/app"),
    Site("Copilot", "copilot.microsoft.com", start="https://copilot.microsoft.com/"),
    Site("Mistral", "chat.mistral.ai", start="https://chat.mistral.ai/chat"),
    Site("DeepSeek", "chat.deepseek.com", start="https://chat.deepseek.com/"),
    Site("Qwen", "chat.qwen.ai", start="https://chat.qwen.ai/"),
    Site("Z.ai", "chat.z.ai", start="https://chat.z.ai/"),
    Site("Kimi", "kimi.com", start="https://www.kimi.com/"),
    Site("Grok", "grok.com", start="https://grok.com/"),
    Site("Perplexity", "perplexity.ai", start="https://www.perplexity.ai/"),
    Site("HuggingChat", "huggingface.co", "/chat", start="https://huggingface.co/chat/"),
)


def is_web_chat(url: str, own: Iterable[Site] = ()) -> bool:
    """Whether the address is on a web-chat site. One that does not parse is on none: refuse it for that reason."""
    address = parse_address(url)
    if address and (wrappers := _WRAPPERS.match(address.href)):
        address = parse_address(address.href[wrappers.end() :])
    return address is not None and any(site.holds(address) for site in (*WEB_CHAT_SITES, *own))
