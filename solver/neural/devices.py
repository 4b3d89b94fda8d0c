"""Decides where a network runs, and says what is missing when a GPU is asked for and does not work."""

import contextlib
import ctypes
import functools
import io
import logging
import os
import sys
from collections.abc import Mapping
from typing import Any

from solver.errors import DeviceError

CUDA = "CUDAExecutionProvider"
DRIVER = "nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"
WARNINGS, FATAL_ONLY = 2, 4  # levels of ONNX Runtime's log: the first is its default
FIRST_DRIVERS = {12: 525, 13: 580}  # for each major version of CUDA
NO_CODE_FOR_GPU = ("no kernel image", "ARCH_MISMATCH")  # in the words of CUDA, and of cuBLAS and cuDNN
CUDA_12_INSTALL = '`pip install "onnxruntime-gpu[cuda,cudnn]<1.27"`, which is built for CUDA 12'

_log = logging.getLogger(__name__)


def check_device(device: str) -> None:
    """Raise DeviceError if `device` names a GPU that does not work."""
    if device != "auto":
        choose_gpu(device)


def choose_gpu(device: str) -> int | None:
    """The index of the GPU that `device` stands for, or None for the CPU."""
    if device == "cpu":
        return None
    if device == "auto":
        return _automatic_gpu()
    index = int(device.partition(":")[2] or 0)
    if fault := cuda_fault(index):
        raise DeviceError(f"The device {device} does not work: {fault}. To run without a GPU, use --device cpu.")
    return index


def cuda_provider(index: int) -> tuple[str, Mapping[str, Any]]:
    # TF32, which is on by default, keeps 10 bits of mantissa. Whoever asks for fp32 wants the CPU's logits.
    return CUDA, {"device_id": index, "use_tf32": 0}


@functools.cache
def cuda_fault(index: int) -> str | None:
    """Why GPU `index` cannot be used, or None if a small network really ran on it."""
    # The driver is asked first, which is much quicker.
    return _driver_fault(index) or _runtime_fault(index)


@functools.cache
def _automatic_gpu() -> int | None:
    if not (fault := cuda_fault(0)):
        return 0
    if not _driver_fault(0):
        _log.info("running on the CPU although there is a GPU, because %s", fault)
    return None


def forget_gpus() -> None:
    cuda_fault.cache_clear()
    _automatic_gpu.cache_clear()


# CUDA belongs to the process that started it, so a forked child has to find out for itself.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=forget_gpus)


def _load_driver() -> ctypes.CDLL:
    return ctypes.CDLL(DRIVER)


def _driver_fault(index: int) -> str | None:
    try:
        driver = _load_driver()
    except OSError:
        return f"no NVIDIA driver was found ({DRIVER} is missing), so CUDA cannot reach a GPU"
    count = ctypes.c_int()
    if status := driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.pointer(count)):
        return (
            f"the NVIDIA driver found no usable GPU (CUDA error {status}). Check nvidia-smi and CUDA_VISIBLE_DEVICES, "
            "and that this process was not forked from one that had started CUDA"
        )
    if index >= count.value:
        return f"there is no GPU {index}: CUDA sees {count.value}, numbered from 0"
    return None


def _runtime_fault(index: int) -> str | None:
    import onnxruntime

    if CUDA not in onnxruntime.get_available_providers():
        return "this ONNX Runtime was built without CUDA. Uninstall onnxruntime, and reinstall onnxruntime-gpu"
    if fault := _version_fault():
        return fault
    with contextlib.redirect_stdout(io.StringIO()) as report:  # It prints its failures, where the records go.
        onnxruntime.preload_dlls()
    onnxruntime.set_default_logger_severity(FATAL_ONLY)  # or it would write its failure to standard error
    try:
        _run_probe(index)
    except Exception as error:  # ONNX Runtime's errors share no base class.
        detail = " ".join(f"{report.getvalue()} {error}".split())
        if any(sign in detail for sign in NO_CODE_FOR_GPU):
            return f"this ONNX Runtime has no code for this GPU ({detail}). For an older GPU, try {CUDA_12_INSTALL}"
        return (
            f"the CUDA or cuDNN libraries are missing or do not suit the driver ({detail}). "
            "Install solver with its `cuda` extra"
        )
    finally:
        onnxruntime.set_default_logger_severity(WARNINGS)
    return None


def _version_fault() -> str | None:
    """A driver runs the CUDA of its own major version, and older ones."""
    try:
        from onnxruntime.capi.build_and_package_info import cuda_version
    except ImportError:  # A build of one's own may not say.
        return None
    supported = ctypes.c_int()  # as 1000 * major + 10 * minor
    needed = int(cuda_version.partition(".")[0])
    if _load_driver().cuDriverGetVersion(ctypes.pointer(supported)) or supported.value // 1000 >= needed:
        return None
    driver = f"driver {FIRST_DRIVERS[needed]} or later" if needed in FIRST_DRIVERS else "a newer driver"
    return (
        f"this ONNX Runtime is built for CUDA {needed}, which needs {driver}, and the NVIDIA driver stops at CUDA "
        f"{supported.value // 1000}.{supported.value % 1000 // 10}. Update the driver or, with driver "
        f"{FIRST_DRIVERS[12]} or later, run {CUDA_12_INSTALL}"
    )


def _run_probe(index: int) -> None:
    import onnxruntime

    from solver.neural import probe

    options = onnxruntime.SessionOptions()
    # Operators must run as they are written, and not be folded away.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(
        probe.graph().SerializeToString(), options, providers=[cuda_provider(index)], enable_fallback=False
    )
    # A provider that fails to load is only logged, and is still listed as available.
    if CUDA not in session.get_providers():
        raise DeviceError("ONNX Runtime could not load its CUDA provider")
    session.run(None, probe.FEEDS)
