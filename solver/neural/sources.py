"""Where a model's original files come from: a folder, or the Hugging Face hub."""

import hashlib
import logging
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from typing import Any

from solver.cache import cache_dir, is_writable
from solver.errors import ModelError

NAMED_MODELS = {
    "base": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "large": "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
}
# A converted model is cached under its name alone, so moving one of these needs a new `Source.cache_key` too.
REVISIONS = {
    "base": "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    "large": "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
}
CONFIG_FILE = "config.json"
CHECKPOINT_FILE = "model.safetensors"
HUB_ID = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Source:
    name: str  # a hub id, or a folder's absolute path
    folder: Path | None = None

    @classmethod
    def of(cls, model: str) -> "Source":
        """Make sense of a `--model` value. The two short names win over folders: write ./base for one."""
        if model in NAMED_MODELS:
            return cls(NAMED_MODELS[model])
        if os.path.isdir(path := os.path.expanduser(model)):
            folder = Path(path).resolve()
            return cls(str(folder), folder)
        if not HUB_ID.fullmatch(model):
            raise ModelError(f"The model {model!r} is not base, large, a hub id or a folder that exists.")
        return cls(model)

    def cache_key(self) -> str:
        """A file name for this model, which changes when a folder's model does."""
        identity = [self.name]
        if self.folder:
            for pattern in (CONFIG_FILE, "tokenizer*.json", "*.safetensors"):
                for file in sorted(self.folder.glob(pattern)):
                    identity.append(f"{file.name} {file.stat().st_size} {file.stat().st_mtime_ns}")
        digest = hashlib.sha256(os.fsencode("\n".join(identity))).hexdigest()
        return f"{Path(self.name).name[:64]}-{digest[:12]}"

    @cached_property
    def revision(self) -> str | None:
        """The one commit that all of a hub model's files come from. None for a folder, or if there is no model."""
        if self.folder:
            return None
        if pinned := REVISIONS.get(short_name(self.name)):
            return pinned
        config = self._download(CONFIG_FILE, "main")
        return config.parent.name if config else None  # The hub's client keeps a file in snapshots/COMMIT/.

    def hub_options(self) -> dict[str, Any]:
        """The keywords with which transformers reads the same files as `fetch`."""
        return {} if self.folder else {"cache_dir": download_dir(), "revision": self.revision or "main"}

    def fetch(self, file: str, afresh: bool = False) -> Path | None:
        """The path of one of the model's files, downloaded if need be. None if the model has no such file."""
        if self.folder:
            return self.folder / file if (self.folder / file).is_file() else None
        return self._download(file, self.revision, afresh) if self.revision else None

    def _download(self, file: str, revision: str, afresh: bool = False) -> Path | None:
        from huggingface_hub import errors, get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

        folder = download_dir()
        for cache in (None, folder):  # None is the hub's usual cache, which may be there but read-only.
            if not afresh and isinstance(kept := try_to_load_from_cache(self.name, file, cache, revision), str):
                return Path(kept)
        try:
            if file == CONFIG_FILE:
                # With no network, a download retries for half a minute. So the first file is asked after just once.
                with suppress(errors.HfHubHTTPError):  # Any answer will do.
                    get_hf_file_metadata(hf_hub_url(self.name, file, revision=revision))
            _log.info("downloading %s of %s", file, self.name)
            return Path(hf_hub_download(self.name, file, revision=revision, cache_dir=folder, force_download=afresh))
        except Exception as error:  # The hub's client raises its HTTP library's errors as well as its own.
            if isinstance(error, errors.EntryNotFoundError) and not isinstance(error, errors.LocalEntryNotFoundError):
                return None
            raise ModelError(_download_failure(self.name, error)) from error


def _download_failure(name: str, error: Exception) -> str:
    from huggingface_hub import errors

    # The client reports a 403 as a lost connection, and keeps the hub's answer as the cause.
    answer = error.__cause__ if isinstance(error.__cause__, errors.HfHubHTTPError) else error
    status = getattr(getattr(answer, "response", None), "status_code", None)
    log_in = "log in with `hf auth login` or set HF_TOKEN"
    if isinstance(answer, errors.GatedRepoError):
        advice = f"It is gated: accept its terms on its page at the hub, and {log_in}"
    elif isinstance(answer, errors.RepositoryNotFoundError):
        advice = f"The hub shows no such model: check its name and, if it is private, {log_in}"
    elif status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        advice = f"The hub refused access: {log_in}, with a token that may read this model"
    else:
        advice = "Check its name and the network"
    reason = str(answer).strip().partition("\n")[0] or type(answer).__name__
    return (
        f"The model {name} is not in the cache and could not be downloaded. {advice}. Or give a local folder with "
        f"--model FOLDER, or judge by rule alone with --mode symbolic. (The hub's client said: {reason})"
    )


def download_dir() -> Path:
    """The hub's usual cache, so that other tools share the download, unless it cannot be written."""
    from huggingface_hub import constants

    usual = Path(constants.HF_HUB_CACHE)
    return usual if is_writable(usual) else cache_dir() / "downloads"


def short_name(source: str) -> str:
    return next((name for name, hub_id in NAMED_MODELS.items() if hub_id.lower() == source.lower()), source)
