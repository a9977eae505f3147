"""A stand-in search engine on loopback: `with SearchEngine(key) as engine`, then `search.set` with `engine.url`."""

from native_host.harness.search_engine import SearchEngine

__all__ = ["SearchEngine", "listing"]


def listing(engine, web, pages):
    """Has the engine find these pages of a `PublicWeb`, given as title and HTML, and returns their addresses."""
    for number, (title, html) in enumerate(pages.items(), len(engine.results)):
        url = web.serve(f"/page-{number}", html.encode(), "text/html; charset=utf-8")
        engine.results.append((url, title, f"A snippet of {title}."))
    return [url for url, *_ in engine.results[-len(pages) :]]
