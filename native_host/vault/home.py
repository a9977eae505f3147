"""Where Sidekeep keeps its data."""

import os
from pathlib import Path

import platformdirs


def data_home() -> Path:
    return Path(os.environ.get("SIDEKEEP_HOME") or platformdirs.user_data_dir("sidekeep", appauthor=False)).absolute()
