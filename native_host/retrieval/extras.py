"""The optional packages, and the command that adds each."""

import importlib.util
import os
import shlex
import sys

REQUIREMENTS = {"sentence_transformers": "sentence-transformers>=6", "mcp": "mcp>=2.4"}


def install_command(module: str = "sentence_transformers") -> str | None:
    """What adds an extra to this very environment, or nothing if it is there."""
    importlib.invalidate_caches()
    if importlib.util.find_spec(module):
        return None
    python = f'"{sys.executable}"' if os.name == "nt" else shlex.quote(sys.executable)
    if not importlib.util.find_spec("pip"):
        return f'uv pip install --python {python} "{REQUIREMENTS[module]}"'
    return f'{"& " * (os.name == "nt")}{python} -m pip install "{REQUIREMENTS[module]}"'
