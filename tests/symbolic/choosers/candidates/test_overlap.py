import ctypes

import numpy as np
import pytest

from solver.symbolic.choosers.candidates.overlap import weighted_sums

SIGNALLING_NAN, WORDS = 0x7FA00000, 16_384


class Litter(ctypes.Structure):
    _fields_ = [("words", ctypes.c_uint32 * WORDS)]


@pytest.mark.filterwarnings("error")
def test_stale_memory_on_the_stack_gives_no_warning():
    litter, by_value = Litter((SIGNALLING_NAN,) * WORDS), ctypes.CFUNCTYPE(None, Litter)(lambda _: None)
    for terms in range(1, 10):
        rows, weights = np.ones((3, terms), np.float32), np.ones(terms, np.float32)
        by_value(litter)
        assert weighted_sums(rows, weights).tolist() == [terms] * 3
