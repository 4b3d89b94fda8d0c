import zlib

import pytest

from solver.errors import InputError
from solver_eval import datasets
from solver_eval.examples import Example, Selection
from solver_eval.published import paper_best, published_models, rank, stored_baselines
from solver_eval.registry import MAIN_SUBTASKS, SOURCES, sources_of


def example(premise, line=1, subtask="s"):
    return Example(subtask, subtask, line, None, premise, "h", "neutral")


def test_the_registry_adds_up_to_the_papers_totals():
    assert sum(sum(source.counts) for source in SOURCES) == 28_493
    assert sum(sum(source.counts) for source in sources_of(["main"])) == 18_243


@pytest.mark.parametrize(
    ("premise", "topic"),
    [("Seven ships held about eighty barrels.", "ship"), ("Imara lost three glass beads", "gla"), ("Bo is 4.", "")],
)
def test_a_pair_is_split_by_its_topic(premise, topic):
    assert example(premise).topic == topic
    assert example(premise).half == ("test" if zlib.crc32(topic.encode()) % 2 else "dev")


def test_samples_are_seeded_nested_and_drawn_for_each_subtask():
    examples = [example("p", line, subtask) for subtask in "ab" for line in range(50)]
    small, large = Selection(sample=5).apply(examples), Selection(sample=20).apply(examples)
    assert [item.subtask for item in small] == ["a"] * 5 + ["b"] * 5
    assert set(small) < set(large)
    assert small == Selection(sample=5).apply(examples) != Selection(sample=5, seed=1).apply(examples)


def test_rows_on_one_line_are_sampled_at_random_too():
    examples = [example(f"premise {number}") for number in range(50)]
    assert Selection(sample=5).apply(examples) != examples[:5]


def test_the_clone_and_its_data_folder_are_both_found(benchmark):
    clone = datasets.load_benchmark(benchmark)
    assert clone.digest == datasets.load_benchmark(benchmark / "data").digest
    assert len(clone.examples) == 4 * len(SOURCES)
    assert "where the paper has 5869" in clone.warnings[0]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"has no .*basic_arithmetic\.csv"):
        datasets.load_benchmark(tmp_path)


@pytest.fixture
def upstream(server, monkeypatch, tmp_path):
    monkeypatch.setattr(datasets, "UPSTREAM", server.url)
    monkeypatch.setenv("SOLVER_CACHE", str(tmp_path / "cache"))
    return server


def numeration(entailments=494, contradictions=492):
    rows = ["a,Bo is 4.,Bo is four.,Entailment"] * entailments + [
        "b,Bo is 4.,Bo is six.,Contradiction"
    ] * contradictions
    return "\n".join(["problem-id,NLI Premise,NLI Hypothesis,Gold Label", *rows])


def test_a_download_is_cached_and_repeated_only_if_damaged(upstream, tmp_path):
    upstream.reply = lambda request: (200, numeration())
    (source,) = sources_of(["numeration"])
    for _ in range(2):
        assert len(datasets.load_benchmark(None, ["numeration"]).examples) == 986
    assert [request.path for request in upstream.requests] == [f"/{source.commit}/data/{source.path}"]

    (cached,) = tmp_path.rglob("*.csv")
    cached.write_text(numeration(10))
    assert len(datasets.load_benchmark(None, ["numeration"]).examples) == 986
    assert len(upstream.requests) == 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((200, numeration(400)), "has 892 rows"),
        ((200, numeration(495, 491)), r"\(495, 0, 491\)"),
        ((200, "<html>Please sign in</html>"), "no column"),
        ((404, ""), "404"),
    ],
    ids=["cut short", "wrong labels", "not a table", "absent"],
)
def test_a_bad_download_is_refused_and_not_kept(upstream, tmp_path, reply, cause):
    upstream.reply = lambda request: reply
    with pytest.raises(InputError, match=f"{cause}.*--data DIR"):
        datasets.load_benchmark(None, ["numeration"])
    assert not list(tmp_path.rglob("*.csv"))


def test_all_of_the_papers_models_are_there():
    assert len(published_models()) == 49
    assert [paper_best(name)["accuracy"] for name in MAIN_SUBTASKS] == [0.651, 0.689, 0.801, 0.991, 0.906]
    assert paper_best("template") is None
    assert [rank("arithmetic", accuracy) for accuracy in (0.9, 0.63, 0.1)] == [1, 2, 50]


def test_the_stored_baselines_cover_the_main_benchmark():
    results = stored_baselines()
    assert {"base", "large"} < {result["system"] for result in results}
    for result in results:
        assert all(result["subtasks"][name]["pairs"] == result["sample"] for name in MAIN_SUBTASKS)
