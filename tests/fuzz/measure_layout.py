"""CPU time and peak memory of the layout at two sizes: `python tests/fuzz/measure_layout.py`."""

import json
import time
import tracemalloc

from solver.symbolic.facts.cells import cell_figures
from solver.symbolic.layout import lay_out

SIZED = {
    "compact JSON": lambda n: json.dumps({f"key_{i}": {"a": i, "b": [i]} for i in range(n)}, separators=(",", ":")),
    "deep JSON": lambda n: '{"a":1,"b":' * n + "2" + "}" * n,
    "unlike objects": lambda n: json.dumps([{f"key_{i}": i} for i in range(n)]),
    "wide table": lambda n: "| |" + "Head|" * n + "\n|-|-|\n" + ("|Row|" + "12|" * n + "\n") * 3,
    "long table": lambda n: "| |Head|Head|\n|-|-|-|\n" + "".join(f"|Row|{i}|{i}.5|\n" for i in range(n)),
    "ragged table": lambda n: "|" + "Head|" * n + "\n|-|-|\n" + "|Row|12|\n" * n,
}


def read_cells(text):
    return [cell_figures(table, False, 1.0) for table in lay_out(text).tables]


def cpu_time(text):
    start = time.process_time()
    read_cells(text)
    return time.process_time() - start


def peak_memory(text):
    tracemalloc.start()
    try:
        read_cells(text)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


if __name__ == "__main__":
    for kind in ("compact JSON", "wide table", "long table"):
        for text in map(SIZED[kind], (600, 6000)):
            # Other keys each time, or the smaller size would find all its labels cached.
            seconds = min(cpu_time(text.replace("key", key)) for key in ("one", "two"))
            print(f"{kind}: {len(text):,} characters, {seconds * 1000:,.0f} ms, {peak_memory(text) / 1e6:.1f} MB")
