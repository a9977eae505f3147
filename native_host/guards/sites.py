"""The one table of web-chat sites. It drives both the frame rules and the refusal to read or act on them."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from native_host.guards.addresses import Address, parse_address


@dataclass(frozen=True, slots=True)
class Site:
    name: str
    host: str
    """Its subdomains belong to the site too."""
    path: str = ""
    """When only this folder of the host is the chat."""

    def holds(self, address: Address) -> bool:
        if not address.is_under(self.host):
            return False
        # Servers commonly ignore case, escapes and doubled slashes.
        path = "/".join(part for part in unquote(address.path).lower().split("/") if part)
        return f"/{path}/".startswith(f"{self.path}/")


WEB_CHAT_SITES = (
    Site("ChatGPT", "chatgpt.com"),
    Site("ChatGPT", "chat.openai.com"),
    Site("Claude", "claude.ai"),
    Site("Gemini", "gemini.google.com"),
    Site("Copilot", "copilot.microsoft.com"),
    Site("Mistral", "chat.mistral.ai"),
    Site("DeepSeek", "chat.deepseek.com"),
    Site("Qwen", "chat.qwen.ai"),
    Site("Z.ai", "chat.z.ai"),
    Site("Kimi", "kimi.com"),
    Site("Grok", "grok.com"),
    Site("Perplexity", "perplexity.ai"),
    Site("HuggingChat", "huggingface.co", "/chat"),
)


def is_web_chat(url: str, sites: Iterable[Site] = WEB_CHAT_SITES) -> bool:
    """Whether the address is on a web-chat site. One that does not parse is on none: refuse it for that reason."""
    address = parse_address(url)
    if address and address.scheme in ("blob", "view-source", "filesystem"):
        address = parse_address(address.href.partition(":")[2])
    return address is not None and any(site.holds(address) for site in sites)
