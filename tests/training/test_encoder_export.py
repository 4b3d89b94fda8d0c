"""The stored encoder gives what the trained one does."""

import pytest

from solver.neural import encoder
from training.arithmetic.examples import Example, posed


@pytest.mark.heavy
def test_each_int8_stage_stays_close_to_torch(tmp_path, monkeypatch):
    import torch

    from training import deberta
    from training.arithmetic import export, fit_encoder, lessons, network

    monkeypatch.setattr(encoder, "EXITS", (3, 4))
    monkeypatch.setattr(encoder, "DATA", tmp_path)
    monkeypatch.setattr(encoder, "VOCABULARY", tmp_path / encoder.VOCABULARY.name)
    torch.manual_seed(0)
    trained = network.Network(deberta.XSMALL, encoder.EXITS).eval()
    torch.nn.init.normal_(trained.marks.weight)
    export.write(trained, tmp_path)
    stored = encoder.Encoder()

    texts = [
        ("Imogen had 14 conkers, lost some and found 9 more.", "Imogen has 23 conkers now."),
        ("A van holds 8 crates. Each crate holds 12 jars of plum jam.", "The van holds 96 jars."),
    ]
    problems = [posed(*pair) for pair in texts]
    taught = [lessons.lesson(Example(posed(*pair), [], False, *pair), stored.speller) for pair in texts]
    batch, reading = fit_encoder.Batch.of(taught), stored.reading()
    for opinion in trained(batch.spelt):
        scores, slots = reading.go_on(problems), opinion.slots[batch.targets.present > 0]
        for found, exact in ((scores.formulas, opinion.formulas.numpy()), (scores.slots, slots.numpy())):
            assert abs(found - exact).mean() < 0.1 * exact.std()
        assert abs([scores.astray, scores.story] - opinion.checks.numpy().T).max() < 0.05
