"""Fetches one file of the benchmark into the cache."""

import http.client
import shutil
import tempfile
import urllib.request
from collections.abc import Callable
from pathlib import Path

from solver.errors import InputError

_TIMEOUT = 60  # seconds


def download(url: str, target: Path, check: Callable[[Path], None]) -> None:
    """Put the file in place whole, and only if `check` raises nothing. Safe with several processes at once."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, target.name)
            with urllib.request.urlopen(url, timeout=_TIMEOUT) as response, partial.open("wb") as file:
                shutil.copyfileobj(response, file)
            check(partial)
            partial.replace(target)
    except (OSError, http.client.HTTPException, InputError) as error:
        raise InputError(
            f"cannot download {url}: {error}. Clone github.com/rmahendra/numeracyNLI and pass it as --data DIR"
        ) from error
