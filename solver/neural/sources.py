"""Where a model's original files come from: a folder, or the Hugging Face hub."""

import hashlib
import logging
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from solver.cache import cache_dir, is_writable
from solver.errors import ModelError

NAMED_MODELS = {
    "base": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "large": "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
}
CONFIG_FILE = "config.json"
CHECKPOINT_FILE = "model.safetensors"
HUB_ID = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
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

    def fetch(self, file: str, afresh: bool = False) -> Path | None:
        """The path of one of the model's files, downloaded if need be. None if the model has no such file."""
        if self.folder:
            return self.folder / file if (self.folder / file).is_file() else None
        return self._download(file, afresh)

    def _download(self, file: str, afresh: bool) -> Path | None:
        from huggingface_hub import errors, get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

        folder = download_dir()
        for cache in (None, folder):  # None is the hub's usual cache, which may be there but read-only.
            if not afresh and isinstance(kept := try_to_load_from_cache(self.name, file, cache), str):
                return Path(kept)
        try:
            if file == CONFIG_FILE:
                # With no network, a download retries for half a minute. So the first file is asked after just once.
                with suppress(errors.HfHubHTTPError):  # Any answer will do.
                    get_hf_file_metadata(hf_hub_url(self.name, file))
            _log.info("downloading %s of %s", file, self.name)
            return Path(hf_hub_download(self.name, file, cache_dir=folder, force_download=afresh))
        except Exception as error:  # The hub's client raises its HTTP library's errors as well as its own.
            if isinstance(error, errors.EntryNotFoundError) and not isinstance(error, errors.LocalEntryNotFoundError):
                return None
            reason = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ModelError(
                f"The model {self.name} is not in the cache and could not be downloaded. Check its name and the "
                "network, give a local folder with --model FOLDER, or judge by rule alone with --mode symbolic. "
                f"(The hub's client said: {reason})"
            ) from error


def download_dir() -> Path:
    """The hub's usual cache, so that other tools share the download, unless it cannot be written."""
    from huggingface_hub import constants

    usual = Path(constants.HF_HUB_CACHE)
    return usual if is_writable(usual) else cache_dir() / "downloads"


def short_name(source: str) -> str:
    return next((name for name, hub_id in NAMED_MODELS.items() if hub_id.lower() == source.lower()), source)
