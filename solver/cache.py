"""Where downloads and converted models are kept."""

import os
import stat
import tempfile
from pathlib import Path

import platformdirs

from solver.errors import SettingsError

CACHE_VARIABLE = "SOLVER_CACHE"


def cache_dir() -> Path:
    """The cache folder: $SOLVER_CACHE, else the user's cache, else a private temporary folder.

    A folder named by the variable is taken as it is, since a filled cache may be mounted read-only.
    """
    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    try:
        usual = Path(platformdirs.user_cache_dir("solver", appauthor=False))
    except RuntimeError:  # The user has no home folder, as in a container run under an arbitrary id.
        return temporary_cache()
    return usual if is_writable(usual) else temporary_cache()


def is_writable(folder: Path) -> bool:
    """Make `folder` if need be, and say whether files can be made in it."""
    if not folder.is_absolute():  # An unexpanded "~": there is no home folder.
        return False
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK | os.X_OK)


def temporary_cache() -> Path:
    user = os.getuid() if hasattr(os, "getuid") else 0
    advice = f"Set {CACHE_VARIABLE} to a writable folder."
    try:
        folder = Path(tempfile.gettempdir()) / f"solver-cache-{user}"
        folder.mkdir(mode=0o700, exist_ok=True)
        status = folder.lstat()
    except OSError as error:
        raise SettingsError(f"There is nowhere to keep the cache: {error}. {advice}") from error
    # The name is predictable, so someone else may have made the folder first and put a model in it.
    if status.st_uid != user or not stat.S_ISDIR(status.st_mode):
        raise SettingsError(f"There is no home folder, and {folder} belongs to another user. {advice}")
    return folder
