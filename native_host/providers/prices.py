"""List prices and windows from genai-prices' bundled data. It is slow to import, so call these in a thread."""

from native_host.providers.events import Usage


def list_price(url: str, model: str, usage: Usage) -> float | None:
    import genai_prices

    counts = genai_prices.Usage(
        input_tokens=usage.input_tokens,
        output_tokens=usage.output_tokens,
        cache_read_tokens=usage.cache_read_tokens,
        cache_write_tokens=usage.cache_write_tokens,
    )
    try:
        return float(genai_prices.calc_price(counts, model, provider_api_url=url).total_price)
    except (LookupError, ValueError):
        return None


def listed_window(url: str, model: str) -> int | None:
    from genai_prices.data_snapshot import get_snapshot

    try:
        return get_snapshot().find_provider_model(model, None, None, url)[1].context_window
    except LookupError:
        return None
