"""An ONNX Runtime session that may be shared by threads and used after a fork."""

import ctypes
import os
import threading
import weakref
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime

from solver.errors import DeviceError, ModelError
from solver.neural.devices import CUDA, FATAL_ONLY, choose_gpu, cuda_provider
from solver.neural.int8 import has_fast_int8

# How ONNX Runtime's arena, CUDA, cuBLAS, cuDNN and the C++ library say that memory ran out.
OUT_OF_MEMORY = ("failed to allocate memory", "available memory of", "out of memory", "alloc_failed", "bad_alloc")
# In older releases, this one's CUDA kernel sums squares in fp16, and gives zeros without a word if that overflows.
UNSAFE_FUSIONS = ["SkipLayerNormFusion"]
RUNS_A_THREAD = 4  # With fewer, the threads that finish first would idle for too much of the time.


class OutOfMemoryError(ModelError):
    """A batch did not fit in the device's memory."""


class Session:
    def __init__(self, model: Path, device: str, graph: bytes | None = None, *, seven_bits: bool = False) -> None:
        """Load the ONNX file `model` on `device`: auto, cpu, cuda or cuda:N.

        `graph` is a serialised ModelProto to load in place of the file. Its external data lies beside `model`.
        `seven_bits` says that its int8 weights use no more, so that their sums overflow on no CPU.
        """
        self._seven_bits = seven_bits
        self._model = model
        self._graph = graph
        self._device = device
        self._lock = threading.Lock()
        self._sessions: dict[int, onnxruntime.InferenceSession] = {}  # by their numbers of threads
        self._threads = thread_count()
        _SESSIONS.add(self)
        self.inputs = [value.name for value in self._opened().get_inputs()]

    def run(self, outputs: Sequence[str] | None, feeds: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        """As `InferenceSession.run`, but raising ModelError."""
        return _run(self._opened(), outputs, feeds)

    def run_each(self, feeds: Sequence[Mapping[str, np.ndarray]]) -> list[list[np.ndarray]]:
        """Every output of each of several runs on a CPU. Given enough, each thread makes whole runs of its own.

        That is faster than sharing every operator between the threads, since many are too small to share.
        """
        if self._threads == 1 or len(feeds) < RUNS_A_THREAD * self._threads:
            return [self.run(None, one) for one in feeds]
        session = self._opened(threads=1)
        with ThreadPoolExecutor(self._threads, thread_name_prefix="solver-model") as threads:
            return list(threads.map(lambda one: _run(session, None, one), feeds))  # Ctrl-C cancels those that wait.

    def _opened(self, threads: int | None = None) -> onnxruntime.InferenceSession:
        threads = threads or self._threads
        with self._lock:
            if threads not in self._sessions:
                gpu = choose_gpu(self._device)
                self._sessions[threads] = _start(self._model, self._graph, gpu, threads, self._seven_bits)
            return self._sessions[threads]

    def _abandon(self) -> None:
        # A forked child has none of the session's threads. Running it, or even freeing it, would wait on them.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._sessions))
        self._sessions = {}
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


def _run(
    session: onnxruntime.InferenceSession, outputs: Sequence[str] | None, feeds: Mapping[str, np.ndarray]
) -> list[np.ndarray]:
    try:
        return session.run(outputs, feeds)
    except Exception as error:  # ONNX Runtime's errors share no base class.
        if isinstance(error, MemoryError) or any(sign in str(error).lower() for sign in OUT_OF_MEMORY):
            raise OutOfMemoryError(f"The model ran out of memory: {error}") from error
        raise ModelError(f"The model failed to run: {error}") from error


def _start(
    model: Path, graph: bytes | None, gpu: int | None, threads: int, seven_bits: bool
) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = FATAL_ONLY  # Errors are raised, so they need not be logged as well.
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # It plans memory for one shape, and hardly two batches have the same.
    # Between runs the cores are needed for reading, so the threads must not spin there.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Where int8 sums would overflow, this makes weights unsigned, which is slow but exact.
    if not (seven_bits or has_fast_int8()):
        options.add_session_config_entry("session.x64quantprecision", "1")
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
