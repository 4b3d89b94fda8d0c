import json
import time
from email.utils import formatdate

import pytest

from solver import Solver
from solver.errors import InputError
from solver_eval.baselines.prompts import PROMPTS
from solver_eval.baselines.run import resume
from solver_eval.examples import Example

KEY = "made-up-key-for-tests"


def completion(text, finish="stop"):
    return 200, json.dumps({"choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": finish}]})


def refusal(message):
    return 400, json.dumps({"error": {"message": message, "type": "invalid_request_error"}})


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(time, "sleep", waited.append)
    return waited


@pytest.fixture
def ask(cli, server, labelled, tmp_path, monkeypatch, waits):
    """Run the endpoint baseline against these replies, the last of which repeats."""
    monkeypatch.setenv("OPENAI_API_KEY", KEY)

    def run(*replies, options=()):
        server.requests.clear()
        server.reply = lambda request: replies[min(len(server.requests), len(replies)) - 1]
        out = tmp_path / "run.jsonl"
        run = cli("baseline", labelled, "--llm", "m", "--endpoint", f"{server.url}/v1", "-o", out, "--json", *options)
        assert KEY not in run.out + run.err + out.read_text()
        return run

    return run


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("True", "entailment"),
        (" false.\nThe wall is 2 km long, so it is not true.", "contradiction"),
        ("**Maybe** - it does not say", "neutral"),
        ("False, because 2 is not 3", "contradiction"),
        ("2 km is 2,000 m. The answer is: True", "entailment"),
        ("<think>Answer: False?</think>**Answer:** True", "entailment"),
        ("True, False, or Maybe?", None),
        ("True or false", None),
        ("It is not true.", None),
        ("Maybe we should count", None),
        ("True. No, wait. Answer: False", None),
        ("", None),
    ],
)
def test_a_reply_is_parsed_only_if_it_is_clear(reply, label):
    assert PROMPTS["passage"].parse(reply) == label


def test_an_endpoint_gets_the_papers_prompt_and_the_key(ask, server):
    run = ask(completion("True"), completion("False"), completion(f"I cannot say, {KEY}"), completion(None))
    figures = run.result["subtasks"]["set"]
    assert (run.status, figures["accuracy"], figures["unanswered"]) == (0, 0.5, 2)
    request = server.requests[0]
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert json.loads(request.body)["messages"][0]["content"] == (
        "The harbour wall is 2 km long. Based on previous passage, is it true that The harbour wall is 2,000 m long? "
        "True, False, or Maybe? Answer:"
    )


def test_passing_failures_are_retried(ask, waits):
    date = formatdate(time.time() + 55, usegmt=True)
    run = ask((503, "", {"Retry-After": date}), (429, "", {"Retry-After": "7"}), (520, ""), completion("True"))
    assert (run.status, run.result["subtasks"]["set"]["unanswered"]) == (0, 0)
    assert (len(waits), waits[0] > 10, waits[1]) == (3, True, pytest.approx(7, abs=0.5))


def test_a_server_that_is_down_is_waited_for_over_a_minute(ask, waits):
    run = ask((502, ""))
    assert (run.status, sum(waits) > 60) == (2, True)
    assert "same command continues" in run.err


def test_a_reasoning_model_is_not_sent_what_it_refuses(ask, server):
    run = ask(
        refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        refusal("Unsupported value: 'temperature' cannot be 0."),
        completion("True"),
    )
    assert (run.status, len(server.requests)) == (0, 2 + 4)
    last = json.loads(server.requests[-1].body)
    assert (last.keys(), last["max_completion_tokens"]) == ({"model", "messages", "max_completion_tokens"}, 1024)
    assert run.err.count("refuses temperature") == 1


def test_a_reply_that_was_cut_off_is_no_answer(ask):
    run = ask(completion("True. But wait", "length"), completion(None, "length"), completion("True"))
    assert run.result["subtasks"]["set"]["unanswered"] == 2
    assert run.err.count("raise --max-tokens") == 1


def test_only_the_text_parts_of_a_reply_are_read(ask):
    parts = [{"type": "thinking", "thinking": "False."}, {"type": "text", "text": "Tr"}, {"type": "text", "text": "ue"}]
    figures = ask(completion(parts)).result["subtasks"]["set"]
    assert (figures["accuracy"], figures["unanswered"]) == (0.5, 0)


def test_a_server_gets_its_query_and_nothing_that_is_meant_for_another(ask, server, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "made-up-organisation")
    ask(completion("True"), options=["--key-variable", "UNSET_KEY", "--endpoint", f"{server.url}/v1/?api-version=2"])
    request = server.requests[0]
    assert request.path == "/v1/chat/completions?api-version=2"
    assert request.headers["User-Agent"].startswith("solver/")
    assert not {"authorization", "openai-organization"} & {name.lower() for name in request.headers}


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, f"bad key {KEY}"), "HTTP 401 'bad key [key]'"),
        ((200, "<html>"), "chat completion"),
        (refusal("max_tokens is too large"), "too large"),
    ],
)
def test_a_lasting_failure_stops_at_once(ask, server, reply, message):
    run = ask(reply)
    assert (run.status, len(server.requests)) == (2, 1)
    assert message in run.err


@pytest.mark.parametrize("ending", [f"/v1?key={KEY} ", f"/v1?key={KEY}é", f"x/v1?key={KEY}"])
def test_a_malformed_endpoint_is_refused_without_being_quoted(cli, server, labelled, waits, ending):
    run = cli("baseline", labelled, "--llm", "m", "--endpoint", server.url + ending)
    assert (run.status, waits, server.requests) == (2, [], [])
    assert KEY not in run.err


@pytest.mark.parametrize("status", [302, 307])
def test_the_key_does_not_follow_a_redirect(ask, server, status):
    assert ask((status, "", {"Location": f"{server.url}/elsewhere"})).status == 2
    assert len(server.requests) == 1


def test_a_stopped_run_resumes_with_no_row_lost_or_repeated(ask, server, cli, labelled, tmp_path):
    assert ask(completion("True"), completion("False"), (503, "")).status == 2
    with (tmp_path / "run.jsonl").open("a") as file:
        file.write('{"subtask":"set","id":2,"la')  # as a kill would leave it
    run = ask(completion("True"), completion("Maybe"))
    assert (len(server.requests), run.result["subtasks"]["set"]["accuracy"]) == (2, 1)

    again = cli("eval", labelled, "--predictions", tmp_path / "run.jsonl", "--json")
    assert (again.status, again.result["subtasks"]) == (0, run.result["subtasks"])
    assert run.result["signature"] in again.result["signature"]


def test_a_run_does_not_resume_under_other_settings(ask, tmp_path):
    ask(completion("True"))
    before = (tmp_path / "run.jsonl").read_bytes()
    run = ask(completion("True"), options=["--prompt", "imply"])
    assert (run.status, (tmp_path / "run.jsonl").read_bytes()) == (2, before)
    assert "other than this run" in run.err


def test_two_runs_cannot_share_a_file(tmp_path):
    with (
        resume(tmp_path / "a", "s", []),
        pytest.raises(InputError, match="another run"),
        resume(tmp_path / "a", "s", []),
    ):
        pass


def test_a_classifier_gives_neural_modes_labels_and_counts_a_pair_that_is_too_long(cli, jsonl, tiny_model):
    pairs = [(f"the pier is {length} km long", "cats " * length) for length in range(1, 9)]
    verdicts = Solver(mode="neural", model=tiny_model).predict(pairs)
    rows = [{"premise": p, "hypothesis": h, "label": v.label} for (p, h), v in zip(pairs, verdicts, strict=True)]
    path = jsonl("set.jsonl", [*rows, rows[0] | {"premise": "cats " * 600}])
    figures = cli("baseline", path, "--nli", tiny_model, "--json").result["subtasks"]["set"]
    assert (figures["accuracy"], figures["unanswered"]) == (8 / 9, 1)
    resumed = cli("baseline", path, "--nli", tiny_model, "--json")
    assert "has 9 of 9" in resumed.err
    assert resumed.result["subtasks"]["set"] == figures


@pytest.mark.heavy
@pytest.mark.parametrize("seq2seq", [False, True])
def test_a_language_model_is_scored_by_the_likelihood_of_whole_answers(tmp_path, seq2seq):
    import torch
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers

    from solver_eval.baselines.likelihood import LanguageModel

    # The answers take one, two and three tokens.
    pieces = ["?", "True", "May", "##be", "Fa", "##l", "##se", "Answer", ":", "pier"]
    words = Tokenizer(models.WordPiece({piece: index for index, piece in enumerate(pieces)}, unk_token="?"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=words)
    torch.manual_seed(0)
    if seq2seq:
        config = transformers.T5Config(vocab_size=10, d_model=16, d_ff=16, num_layers=1, decoder_start_token_id=0)
        model = transformers.T5ForConditionalGeneration(config).eval()
    else:
        config = transformers.GPT2Config(vocab_size=10, n_embd=16, n_head=2, n_layer=1, n_positions=64)
        model = transformers.GPT2LMHeadModel(config).eval()
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)

    prompt = tokenizer(PROMPTS["passage"].fill("A pier.", "Two."))["input_ids"]
    likelihoods = []
    for answer in ([1], [2, 3], [4, 5, 6]):
        inputs, labels = (prompt, answer) if seq2seq else (prompt + answer, [-100] * len(prompt) + answer)
        likelihoods.append(-len(answer) * model(input_ids=torch.tensor([inputs]), labels=torch.tensor([labels])).loss)
    expected = torch.stack(likelihoods).softmax(0).tolist()

    examples = [Example("s", "s", 1, None, premise, "Two.", "neutral") for premise in ("A pier.", "pier " * 80)]
    short, long = LanguageModel(str(tmp_path), device="cpu").predict(examples)
    assert (short.confidence, short.entailment) == pytest.approx((max(expected), expected[0]), rel=1e-4)
    assert (long.label is None) == (not seq2seq)  # only the causal model has a last position
