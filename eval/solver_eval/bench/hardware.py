"""Describes the machine that was measured."""

import platform
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

import psutil

_LIBRARIES = ("numba", "spacy", "onnxruntime", "onnxruntime-gpu", "torch", "transformers")


def hardware() -> dict[str, Any]:
    from solver.neural.session import thread_count

    versions = {}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return {
        "cpu": _cpu_name(),
        "cores": thread_count(),
        "memory_gb": round(psutil.virtual_memory().total / 1e9),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "libraries": versions,
    }


def _cpu_name() -> str:
    with suppress(OSError):  # On Linux, `platform` gives only the architecture.
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
