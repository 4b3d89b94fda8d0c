from solver_eval.signature import weights_digest


def test_the_solvers_signature_names_its_weights(cli, labelled):
    assert f"|weights:{weights_digest()}|" in cli("eval", labelled, "--mode", "symbolic", "--json").result["signature"]


def test_the_digest_follows_every_fitted_file_and_no_byte_code(tmp_path):
    (tmp_path / "inner").mkdir()
    (file := tmp_path / "inner" / "a.npz").write_bytes(b"1")
    first = weights_digest(tmp_path)
    (tmp_path / "__init__.cpython-311.pyc").write_bytes(b"1")
    assert weights_digest(tmp_path) == first
    file.write_bytes(b"2")
    second = weights_digest(tmp_path)
    file.rename(file.with_name("b.npz"))
    assert len({first, second, weights_digest(tmp_path)}) == 3
