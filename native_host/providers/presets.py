"""The well-known providers, and how each departs from its API."""

from msgspec import Struct

from native_host.providers.provider import Api


class Quirks(Struct, frozen=True):
    usage_option: bool = True
    """It accepts `stream_options`."""
    short_call_ids: bool = False
    """A tool call's id is nine letters or digits."""
    bridge_after_tool: bool = False
    """A user message may not follow a tool's result."""
    signed_calls: bool = False
    """It refuses a tool call that bears no signature."""
    join_messages: bool = False
    """Its template wants user and assistant in strict turns."""
    tools_without_reasoning: bool = False
    """It takes tools only with reasoning switched off."""
    reasoning_switch: bool = True
    """It can be asked to answer without reasoning."""


class Preset(Struct, frozen=True):
    name: str
    api: Api
    url: str
    key_page: str = ""
    key_prefix: str = ""
    suggest: str = ""
    """A pattern for its everyday models, so that new releases need no change here."""
    key_check: str = ""
    """A path that tests the key, where the list of models is public."""
    quirks: Quirks = Quirks()


CLOUD = (
    Preset(
        "OpenAI",
        "openai",
        "https://api.openai.com/v1",
        "https://platform.openai.com/api-keys",
        "sk-",
        r"gpt-[\d.]+-(mini|terra)",
    ),
    Preset(
        "Anthropic",
        "anthropic",
        "https://api.anthropic.com",
        "https://platform.claude.com/settings/keys",
        "sk-ant-",
        r"claude-sonnet-[\d-]+",
    ),
    Preset(
        "Gemini",
        "openai",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "https://aistudio.google.com/apikey",
        "AIza",
        r"gemini-[\d.]+-flash",
        quirks=Quirks(signed_calls=True),
    ),
    Preset(
        "Mistral",
        "openai",
        "https://api.mistral.ai/v1",
        "https://console.mistral.ai/api-keys",
        suggest=r"mistral-medium-latest",
        quirks=Quirks(usage_option=False, short_call_ids=True, bridge_after_tool=True),
    ),
    Preset(
        "OpenRouter",
        "openai",
        "https://openrouter.ai/api/v1",
        "https://openrouter.ai/keys",
        "sk-or-",
        r"google/gemini-[\d.]+-flash",
        key_check="/key",
    ),
)
OLLAMA = Preset("Ollama", "ollama", "http://127.0.0.1:11434")
LM_STUDIO = Preset("LM Studio", "openai", "http://127.0.0.1:1234/v1")
LLAMA_CPP = Preset("llama.cpp", "openai", "http://127.0.0.1:8080/v1")
LOCAL = (OLLAMA, LM_STUDIO, LLAMA_CPP)
_OTHER = Preset("Model server", "openai", "")


def preset_at(origin: str) -> Preset:
    """The cloud provider at this origin, or a preset with no quirks. A local port says nothing of what is behind it."""
    return next((preset for preset in CLOUD if f"{preset.url}/".startswith(f"{origin}/")), _OTHER)
