"""Downloads from the Hugging Face hub into its usual cache."""

import io
import os
from collections.abc import Callable
from typing import Any

from native_host.errors import Fault, SidekeepError


def download(repository: str, filename: str, progress: Callable[[int], None]) -> None:
    """Fetches one public file, reporting the bytes received so far."""
    # The client reads these as it is imported. Xet, its second transport, keeps logs and connections of its own.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1", HF_HUB_VERBOSITY="error")
    import httpx2
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    class Reporter(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**{**options, "file": io.StringIO()})  # type: ignore[no-untyped-call]
            self.received = options.get("initial", 0)

        def update(self, n: float | None = 1) -> None:
            self.received += n or 0
            progress(int(self.received))

    try:
        # Without `token=False` the user's own hub login would ride along.
        hf_hub_download(repository, filename, token=False, tqdm_class=Reporter)
    except (OSError, httpx2.HTTPError) as error:
        raise SidekeepError(
            Fault.DOWNLOAD_FAILED,
            f"Could not download {filename} of {repository} ({type(error).__name__}). "
            "Check the connection and the free disk space, then run `sidekeep install` again.",
        ) from error
