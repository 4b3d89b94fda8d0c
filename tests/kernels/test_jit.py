import importlib.util
import subprocess
import sys

import numba
import pytest

SOURCE = """
from solver_kernels.jit import kernel

@kernel
def double(number):
    return 2 * number
"""


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch, pattern):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    (tmp_path / "doubling.py").write_text(SOURCE)
    spec = importlib.util.spec_from_file_location("doubling", tmp_path / "doubling.py")

    def runs_from_the_cache():
        monkeypatch.setitem(sys.modules, "doubling", module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        assert module.double(21) == 42
        return bool(module.double.stats.cache_hits)

    assert [runs_from_the_cache(), runs_from_the_cache()] == [False, True]
    (file,) = tmp_path.rglob(pattern)
    for damaged in (b"", file.read_bytes()[:60]):
        file.write_bytes(damaged)
        assert [runs_from_the_cache(), runs_from_the_cache()] == [False, True]


def test_a_kept_kernel_is_loaded_without_the_compiler(tmp_path):
    (tmp_path / "doubling.py").write_text(SOURCE)
    program = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r}); from doubling import double; "
        "print(double(21), bool(double.stats.cache_hits), 'numba.np.linalg' in sys.modules)"
    )
    runs = [subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True) for _ in "12"]
    assert [run.stdout.split() for run in runs] == [["42", "False", "True"], ["42", "True", "False"]]
