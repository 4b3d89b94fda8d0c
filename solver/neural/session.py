"""An ONNX Runtime session that may be shared by threads and used after a fork."""

import ctypes
import os
import threading
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from solver.errors import DeviceError, ModelError
from solver.neural.devices import CUDA, FATAL_ONLY, choose_gpu, cuda_provider

# How ONNX Runtime's arena, CUDA, cuBLAS, cuDNN and the C++ library say that memory ran out.
OUT_OF_MEMORY = ("failed to allocate memory", "available memory of", "out of memory", "alloc_failed", "bad_alloc")
# In older releases, this one's CUDA kernel sums squares in fp16, and gives zeros without a word if that overflows.
UNSAFE_FUSIONS = ["SkipLayerNormFusion"]


class OutOfMemoryError(ModelError):
    """A batch did not fit in the device's memory."""


class Session:
    def __init__(self, model: Path, device: str, graph: bytes | None = None) -> None:
        """Load the ONNX file `model` on `device`: auto, cpu, cuda or cuda:N.

        `graph` is a serialised ModelProto to load in place of the file. Its external data lies beside `model`.
        """
        self._model = model
        self._graph = graph
        self._device = device
        self._lock = threading.Lock()
        self._session: onnxruntime.InferenceSession | None = None
        _SESSIONS.add(self)
        self.inputs = [value.name for value in self._opened().get_inputs()]

    def run(self, outputs: Sequence[str] | None, feeds: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        """As `InferenceSession.run`, but raising ModelError."""
        session = self._opened()
        try:
            return session.run(outputs, feeds)
        except Exception as error:  # ONNX Runtime's errors share no base class.
            if isinstance(error, MemoryError) or any(sign in str(error).lower() for sign in OUT_OF_MEMORY):
                raise OutOfMemoryError(f"The model ran out of memory: {error}") from error
            raise ModelError(f"The model failed to run: {error}") from error

    def _opened(self) -> onnxruntime.InferenceSession:
        with self._lock:
            if self._session is None:
                self._session = _start(self._model, self._graph, choose_gpu(self._device))
            return self._session

    def _abandon(self) -> None:
        # A forked child has none of the session's threads. Running it, or even freeing it, would wait on them.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._session))
        self._session = None
        self._lock = threading.Lock()


_SESSIONS: "weakref.WeakSet[Session]" = weakref.WeakSet()


def _abandon_sessions() -> None:
    for session in _SESSIONS:
        session._abandon()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_sessions)


def thread_count() -> int:
    """$OMP_NUM_THREADS, which Ray and job schedulers set, or else the cores that this process may use."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked) > 0:
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(model: Path, graph: bytes | None, gpu: int | None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = FATAL_ONLY  # Errors are raised, so they need not be logged as well.
    options.intra_op_num_threads = thread_count()
    options.enable_mem_pattern = False  # It plans memory for one shape, and hardly two batches have the same.
    # Between runs the cores are needed for reading, so the threads must not spin there.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if graph is not None:
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(model.parent))
    providers = ["CPUExecutionProvider"] if gpu is None else [cuda_provider(gpu), "CPUExecutionProvider"]
    try:
        session = onnxruntime.InferenceSession(
            graph or model, options, providers=providers, enable_fallback=False, disabled_optimizers=UNSAFE_FUSIONS
        )
    except Exception as error:
        raise ModelError(f"ONNX Runtime could not load the model: {error}") from error
    if gpu is not None and CUDA not in session.get_providers():
        raise DeviceError(f"ONNX Runtime could not put the model on GPU {gpu}. To run without it, use --device cpu.")
    return session
