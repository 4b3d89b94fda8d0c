from types import SimpleNamespace

import numpy as np
import onnxruntime
import pytest

from solver.errors import DeviceError
from solver.neural import devices
from solver.neural.devices import check_device, choose_gpu, cuda_fault

HAS_GPU = cuda_fault(0) is None


@pytest.fixture
def driver(monkeypatch):
    """Stand in for the NVIDIA driver. None is a machine without one."""

    def install(gpus, status=0):
        def count(pointer):
            pointer.contents.value = gpus
            return 0

        def load():
            if gpus is None:
                raise OSError("cannot open shared object file")
            return SimpleNamespace(cuInit=lambda _: status, cuDeviceGetCount=count)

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
