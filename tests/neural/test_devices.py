import sys
from types import SimpleNamespace

import numpy as np
import onnx
import onnxruntime
import pytest

from solver.errors import DeviceError
from solver.neural import devices, probe
from solver.neural.checker_store import locate_checker
from solver.neural.devices import check_device, choose_gpu, cuda_fault
from solver.settings import Settings

HAS_GPU = cuda_fault(0) is None


@pytest.fixture
def driver(monkeypatch):
    """Stand in for the NVIDIA driver. None is a machine without one."""

    def install(gpus, status=0, cuda=99_000):
        def count(pointer):
            pointer.contents.value = gpus
            return 0

        def version(pointer):
            pointer.contents.value = cuda
            return 0

        def load():
            if gpus is None:
                raise OSError("cannot open shared object file")
            return SimpleNamespace(cuInit=lambda _: status, cuDeviceGetCount=count, cuDriverGetVersion=version)

        monkeypatch.setattr(devices, "_load_driver", load)

    devices.forget_gpus()
    yield install
    devices.forget_gpus()


@pytest.mark.parametrize(
    ("gpus", "status", "device", "message"),
    [(None, 0, "cuda", "no NVIDIA driver"), (0, 100, "cuda", "CUDA error 100"), (2, 0, "cuda:2", "no GPU 2")],
)
def test_a_missing_gpu_is_named(driver, gpus, status, device, message):
    driver(gpus, status)
    with pytest.raises(DeviceError, match=message):
        check_device(device)


def test_auto_is_the_cpu_and_is_quiet_without_a_gpu(driver, load, tiny_model, pairs, capfd):
    driver(None)
    load(tiny_model)
    capfd.readouterr()
    model = load(tiny_model, device="auto")
    model.logits(pairs)
    assert (model.precision, *capfd.readouterr()) == ("fp32", "", "")


def test_a_runtime_without_cuda_is_named(driver, monkeypatch):
    driver(1)
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(DeviceError, match="onnxruntime-gpu"):
        check_device("cuda")


@pytest.mark.skipif(HAS_GPU or devices.CUDA not in onnxruntime.get_available_providers(), reason="needs broken CUDA")
def test_a_provider_that_is_listed_but_does_not_load_is_no_silent_fall_back(driver, capfd, caplog):
    driver(1)
    caplog.set_level("INFO", "solver")
    with pytest.raises(DeviceError, match="`cuda` extra"):
        check_device("cuda")
    assert choose_gpu("auto") is choose_gpu("auto") is None
    assert caplog.text.count("although there is a GPU") == 1
    assert capfd.readouterr() == ("", "")


@pytest.fixture
def cuda_13(monkeypatch):
    """Stand in for an ONNX Runtime that is built for CUDA 13."""
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [devices.CUDA])
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: None)
    monkeypatch.setitem(sys.modules, "onnxruntime.capi.build_and_package_info", SimpleNamespace(cuda_version="13.0"))


def test_an_old_driver_is_named_with_the_way_out(driver, cuda_13):
    driver(1, cuda=12_040)
    with pytest.raises(DeviceError, match=r"CUDA 13.*driver 580.*CUDA 12\.4.*<1\.27"):
        check_device("cuda")
    assert choose_gpu("auto") is None


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        ("no kernel image is available for execution on the device", "no code for this GPU"),
        ("no cuDNN", "`cuda` extra"),
    ],
)
def test_a_gpu_that_loads_a_network_but_cannot_run_it_is_not_used(driver, cuda_13, monkeypatch, failure, message):
    def run(*_):
        raise RuntimeError(failure)

    driver(1, cuda=13_000)
    session = SimpleNamespace(get_providers=lambda: [devices.CUDA], run=run)
    monkeypatch.setattr(onnxruntime, "InferenceSession", lambda *_, **__: session)
    with pytest.raises(DeviceError, match=message):
        check_device("cuda")
    assert choose_gpu("auto") is None


def test_the_probe_runs_and_has_every_operator_of_the_checker(tiny_model, adapt):
    session = onnxruntime.InferenceSession(probe.graph().SerializeToString(), providers=["CPUExecutionProvider"])
    assert all(np.isfinite(output).all() for output in session.run(None, probe.FEEDS))
    folder, _, is_adapted = locate_checker(Settings(model=tiny_model, precision="fp32"), adapt(tiny_model))
    used = {node.op_type for node in onnx.load(folder / "model.onnx", load_external_data=False).graph.node}
    assert is_adapted and used <= {node.op_type for node in probe.graph().graph.node}


def test_the_index_reaches_the_provider(driver, monkeypatch):
    driver(2)
    monkeypatch.setattr(devices, "_runtime_fault", lambda _: None)
    assert [choose_gpu(device) for device in ("cpu", "auto", "cuda", "cuda:1")] == [None, 0, 0, 1]
    assert devices.cuda_provider(1)[1]["device_id"] == 1


@pytest.mark.skipif(not HAS_GPU, reason="needs a GPU")
@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-3), ("fp16", 0.05)])
def test_a_gpu_agrees_with_the_cpu(load, tiny_model, pairs, precision, tolerance):
    logits = load(tiny_model, device="cuda", precision=precision).logits(pairs)
    np.testing.assert_allclose(logits, load(tiny_model).logits(pairs), atol=tolerance)
