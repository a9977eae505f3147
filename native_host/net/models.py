"""Downloads from the Hugging Face hub into its usual cache. `token=False` keeps the user's own login out of them."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.metering import Bill, calling_for

_PATIENCE_SECONDS = 30
_bill: ContextVar[Bill] = ContextVar("bill")


def silence_hub() -> None:
    """Call it before anything imports the hub's client, which reads these settings once."""
    # Xet, its second transport, keeps logs and connections of its own.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1", HF_HUB_VERBOSITY="error")
    os.environ.update(HF_HUB_DISABLE_PROGRESS_BARS="1", TRANSFORMERS_VERBOSITY="error")


def list_files(repository: str) -> list[str]:
    with _hub(repository):
        from huggingface_hub import model_info

        found = model_info(repository, token=False, timeout=_PATIENCE_SECONDS)
        return [file.rfilename for file in found.siblings or ()]


def download(repository: str, filename: str, progress: Callable[[int, int], None]) -> Path:
    """Fetches one public file, reporting the bytes received so far and their total."""
    with _hub(f"{repository}/{filename}"):
        from huggingface_hub import hf_hub_download
        from huggingface_hub.utils.tqdm import tqdm

        class Reporter(tqdm):
            def __init__(self, **options: Any) -> None:
                super().__init__(**{**options, "file": io.StringIO()})  # type: ignore[no-untyped-call]
                self.received, self.size = options.get("initial", 0), options.get("total") or 0

            def update(self, n: float | None = 1) -> None:
                self.received += n or 0
                progress(int(self.received), int(max(self.received, self.size)))

        return Path(hf_hub_download(repository, filename, token=False, tqdm_class=Reporter))


@contextmanager
def _hub(wanted: str) -> Iterator[None]:
    silence_hub()
    import httpx2
    from huggingface_hub.errors import RepositoryNotFoundError

    _meter_client()
    with calling_for("setup"):
        token = _bill.set(bill := Bill(cost=0.0))
    try:
        yield
    except RepositoryNotFoundError as error:
        raise SidekeepError(
            Fault.NOT_FOUND, say("The hub has no public {wanted}. Check the model's name.", wanted=wanted)
        ) from error
    except (OSError, httpx2.HTTPError) as error:
        raise SidekeepError(
            Fault.DOWNLOAD_FAILED,
            say(
                "Could not download {wanted} ({cause}). Check the connection and the free disk space, then try again.",
                wanted=wanted,
                cause=type(error).__name__,
            ),
        ) from error
    finally:
        bill.close("failed")
        _bill.reset(token)


@cache
def _meter_client() -> None:
    """The hub's client makes several requests for one file. Each ends in the ledger when its headers arrive."""
    import httpx2
    from huggingface_hub import get_session, set_client_factory

    def leaving(_: httpx2.Request) -> None:
        if bill := _bill.get(None):
            bill.open()

    def answered(response: httpx2.Response) -> None:
        if bill := _bill.get(None):
            bill.close("failed" if response.is_error else "ok")

    own = get_session().event_hooks
    hooks: dict[str, Any] = {"request": [*own["request"], leaving], "response": [*own["response"], answered]}
    set_client_factory(lambda: httpx2.Client(event_hooks=hooks, follow_redirects=True, timeout=_PATIENCE_SECONDS))
