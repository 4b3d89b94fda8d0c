"""Sends each pair to the cheapest stage that can settle it.

The stages are imported on first use: they bring in spaCy, numba and ONNX Runtime, which take seconds to load.
"""

import os
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from solver.errors import InputError, LimitError
from solver.finding import ENTAILMENT, NEUTRAL, Finding, Notice, leaning
from solver.pair import Pair
from solver.settings import Settings
from solver.symbolic.reading import TIME_KINDS, Reading, ReadPair

if TYPE_CHECKING:
    from solver.neural.checker import Checker
    from solver.neural.encoder import Encoder
    from solver.neural.model import NliModel
    from solver.neural.tokens import Prompt, Tokens
    from solver.symbolic.choosers.word_problem.conclusion import Draft
    from solver.symbolic.choosers.word_problem.problem import Story
    from solver.symbolic.choosers.word_problem.scoring import Scored
    from solver.symbolic.facts.document import Document
    from solver.symbolic.verdict.brief import Brief

T = TypeVar("T")
Documents = tuple["Document", "Document"]  # the evidence and the claim

# Log-odds that a pair is a word problem, by its words.
POSSIBLE, PLAUSIBLE, EVEN, LIKELY, CERTAIN = -2.5, -1.2, 0.0, 1.5, 2.5
ENCODER_IS_SURE, ENCODER_IS_CERTAIN = 2.5, 7.0  # the same, by the encoder
NO_SECOND_OPINION = 1.0  # above these odds by the words, the encoder keeps a story with no mark of a report
ENCODER_DISOWNS = 2.0  # below these odds by the encoder, its verdict on a story that it has to keep is only a guess
MANY_FIGURES, MANY_WORDS = 7, 80  # so many are the mark of a report
SCORER_IS_SURE = 0.96  # the linear scorer settles a pair at this confidence
NOT_WORTH_THE_ENCODER = 0.9  # and in hybrid mode at this one, unless it supports the claim or may be a report
# At each of the encoder's early exits, the confidence that settles a pair: for another verdict, and for an entailment.
EXIT_IS_SURE = (0.97, 0.975), (0.95, 0.97)
WEIGHER_IS_SURE = 0.9  # symbolic mode does not abstain on a real claim at this confidence, if its words are plain
COPY_IS_SURE = 0.98
PLAIN_EQUATION, CLEAR_EQUATION, CLEAR_ENOUGH_FOR_A_BOUND = 0.9, 0.6, 0.5  # the likeliest equation's probability


class Decision(NamedTuple):
    finding: Finding
    method: str  # "rule" or "scorer" on the symbolic route; "encoder" or "model" on the neural one


class Deferred(NamedTuple):
    """A pair that needs a network, with all that triage made of it. It is picklable, and opaque outside the router."""

    pair: Pair | None = None  # in neural mode, where triage makes nothing of it
    word_problem: "tuple[Scored, Documents] | None" = None  # for the encoder
    claim: "Brief | None" = None  # for the checker; beside a word problem only if the encoder may decline that
    notices: tuple[Notice, ...] = ()
    prompt: "Prompt | LimitError | None" = None  # the claim's excerpt, if triage has tokenised it


class _Batch:
    """Pairs on their way through the stages. Each stage sees those that are still open.

    A stage gives None for a pair that is not of its kind, and the next stage tries it. A finding that is not `settled`
    is a guess about a pair of its kind: symbolic mode reports it and abstains, and hybrid mode asks a network instead.
    """

    def __init__(self, pairs: Sequence[Pair], settings: Settings) -> None:
        from solver.symbolic.facts.document import read_documents

        self.is_final = settings.mode == "symbolic"
        self.outcomes: dict[int, Decision | InputError | Deferred] = {}
        self.open: dict[int, ReadPair] = {}
        self.documents: dict[int, Documents] = {}
        texts = [text for pair in pairs for text in (pair.passages, (pair.hypothesis,))]
        read = read_documents(texts, settings.decimal_comma, settings.tolerance)
        for index, pair in enumerate(pairs):
            evidence, claim = read[pair.passages], read[(pair.hypothesis,)]
            if isinstance(evidence, InputError):
                self.outcomes[index] = evidence
            elif isinstance(claim, InputError):
                self.outcomes[index] = claim
            else:
                self.documents[index] = evidence, claim
                self.open[index] = ReadPair(evidence.reading, claim.reading)

    def has_tables(self, index: int) -> bool:
        evidence, claim = self.documents[index]
        return evidence.has_tables or claim.has_tables

    def close(self, indices: Iterable[int], findings: Iterable[Finding | None], method: str) -> None:
        for index, finding in zip(list(indices), findings, strict=True):
            if finding is not None and (finding.settled or self.is_final):
                del self.open[index]
                self.outcomes[index] = _decision(finding, method, self.documents[index])


def _decision(finding: Finding, method: str, documents: Documents) -> Decision:
    """The finding, with spans into what the user sent, and with what the reader noticed in either text."""
    evidence, claim = documents
    if evidence.is_plain and claim.is_plain and not (evidence.notices or claim.notices):
        return Decision(finding, method)
    from solver.symbolic.facts.document import placed

    return Decision(_warned(placed(finding, *documents), _notices(documents)), method)


def _notices(documents: Documents) -> tuple[Notice, ...]:
    evidence, claim = documents
    return evidence.notices + claim.notices + (() if claim.is_plain else claim.identifiers_missing_from(evidence))


def _warned(finding: Finding, notices: tuple[Notice, ...]) -> Finding:
    """The finding with these warnings, and less sure of what the stages could not see."""
    if not notices:
        return finding
    codes, (entailed, open_, refuted) = {notice.code for notice in notices}, finding.probabilities
    if "unknown_identifier" in codes and _label(finding) == ENTAILMENT:
        entailed, open_ = open_, entailed
        finding = finding._replace(
            explanation=f"{finding.explanation}, but it has an identifier that the evidence lacks"
        )
    if "not_english" in codes:  # half of such a verdict is blind
        entailed, open_, refuted = ((chance + 1 / 3) / 2 for chance in (entailed, open_, refuted))
        finding = finding._replace(settled=False)
    warnings = tuple(dict.fromkeys(finding.warnings + notices))
    return finding._replace(probabilities=(entailed, open_, refuted), warnings=warnings)


def _borrows_a_figure(pair: Pair, claim: Reading) -> bool:
    """Only the claim checker knows to leave out a figure that is mere context, as in a lead-in."""
    return bool(pair.borrowed) and any(
        start <= mention.start and mention.end <= end and mention.kind not in TIME_KINDS
        for start, end in pair.borrowed
        for mention in claim.mentions
    )


def _try_restatements(batch: _Batch, indices: list[int], settings: Settings) -> set[int]:
    """Close the pairs whose claim is a sentence of the evidence, and return those at which the rule only guessed."""
    from solver.symbolic.choosers import restatement

    found = dict(zip(indices, restatement.judge([batch.open[index] for index in indices], settings), strict=True))
    # The rule reads prose alone, and a table may bear out what a sentence seems to refute.
    taken = {i: f for i, f in found.items() if f and not (batch.has_tables(i) and _label(f) != ENTAILMENT)}
    for index, finding in taken.items():
        if batch.is_final and not finding.settled and len(batch.open[index].premise.sentences) > 1:
            taken[index] = finding._replace(warnings=finding.warnings + _conflicts(batch.documents[index], settings))
    batch.close(taken, taken.values(), "rule")
    return taken.keys() & batch.open.keys()


def _conflicts(documents: Documents, settings: Settings) -> tuple[Notice, ...]:
    from solver.symbolic.choosers.candidates import MAX_STATEMENT_TOKENS, examine
    from solver.symbolic.choosers.candidates.conflicts import find_conflict

    if len(documents[1].reading.words) > MAX_STATEMENT_TOKENS:
        return ()
    conflict = find_conflict(examine(*documents, (), settings), settings)
    return (conflict,) if conflict else ()


def _label(finding: Finding) -> int:
    return finding.probabilities.index(max(finding.probabilities))


class _Waiting(NamedTuple):
    """A word problem for the encoder."""

    scored: "Scored"
    may_be_declined: bool


def _try_word_problems(batch: _Batch, indices: list[int], settings: Settings) -> dict[int, _Waiting]:
    """Close the pairs that the ledger or the linear scorer can decide, and return those that need the encoder."""
    from solver.symbolic.choosers import ledger
    from solver.symbolic.choosers.word_problem import recognition, scoring, working

    found = recognition.recognise([batch.open[index] for index in indices], PLAUSIBLE if batch.is_final else POSSIBLE)
    stories = {index: story for index, story in zip(indices, found, strict=True) if story}
    likely = {index: story for index, story in stories.items() if _is_worth_solving(story)}
    batch.close(likely, ledger.judge(list(likely.values()), settings), "rule")
    left = [index for index in (likely if batch.is_final else stories) if index in batch.open]
    scored = dict(zip(left, scoring.score([stories[index] for index in left]), strict=True))
    waiting = {index: _Waiting(scored[index], True) for index in left if index not in likely}
    tried = [index for index in left if index in likely]
    for index, draft in zip(tried, scoring.judge([scored[index] for index in tried], settings), strict=True):
        is_confident = draft.confidence >= SCORER_IS_SURE or (not batch.is_final and _needs_no_encoder(draft))
        is_sure = is_confident and _is_plainly_a_story(draft.story)
        if is_confident and (is_sure or batch.is_final) and _prefers_claims(draft):
            waiting[index] = _Waiting(scored[index], True)
        elif is_sure or batch.is_final:
            batch.close([index], [working.finding(draft, settings, settled=is_sure)], "scorer")
        else:
            waiting[index] = _Waiting(scored[index], _may_be_declined(draft))
    return {} if batch.is_final else waiting


def _needs_no_encoder(draft: "Draft") -> bool:
    is_support = draft.deciding.label == ENTAILMENT
    return draft.confidence >= NOT_WORTH_THE_ENCODER and not is_support and not _looks_like_a_report(draft.story)


def _looks_like_a_report(story: "Story") -> bool:
    """Real evidence has many figures or just one, and a claim about it tends to round one or to repeat one."""
    from solver.symbolic.choosers.word_problem.recognition import has_one_figure, rounds_or_repeats

    return len(story.problems[0].operands) >= MANY_FIGURES or has_one_figure(story) or rounds_or_repeats(story)


def _reads_as_news(story: "Story") -> bool:
    from solver.symbolic.choosers.word_problem.recognition import is_told_as_news

    if len(story.problems[0].story) > MANY_WORDS:
        return True  # the odds by the words are a sum, and mean little on a long text
    return story.odds < CERTAIN and is_told_as_news(story)


def _is_worth_solving(story: "Story") -> bool:
    """Whether to try the story before the encoder has said that it is one."""
    from solver.symbolic.choosers.word_problem.recognition import has_one_figure

    if story.odds <= PLAUSIBLE or has_one_figure(story) or _reads_as_news(story):
        return False
    return story.odds >= EVEN or not _looks_like_a_report(story)


def _is_plainly_a_story(story: "Story") -> bool:
    return story.odds >= CERTAIN or (story.odds >= LIKELY and not _looks_like_a_report(story))


def _prefers_claims(draft: "Draft") -> bool:
    """Whether the claim checker will judge the pair better, word problem or not."""
    from solver.symbolic.choosers.word_problem.recognition import claims_a_bound, is_no_calculation

    is_unclear = draft.best.probability < CLEAR_ENOUGH_FOR_A_BOUND  # many a wrong equation meets a bound
    return (is_unclear and claims_a_bound(draft.story)) or is_no_calculation(draft)


def _may_be_declined(draft: "Draft") -> bool:
    """Whether, by the linear scorer's draft, the encoder may yet hand the pair to the claim checker."""
    is_clear = draft.story.odds >= CERTAIN and draft.best.probability >= CLEAR_EQUATION
    may_be_a_report = not is_clear and _looks_like_a_report(draft.story)
    return draft.story.odds < NO_SECOND_OPINION or may_be_a_report or _prefers_claims(draft)


def _is_confirmed(draft: "Draft", encoder_odds: float) -> bool:
    """Whether the words and the encoder together show a word problem. The scorers find gaps in most real evidence."""
    story, best = draft.story, draft.best
    if encoder_odds < ENCODER_IS_CERTAIN and _reads_as_news(story):
        return False
    if encoder_odds < ENCODER_IS_CERTAIN and best.probability < CLEAR_EQUATION and not best.stranger:
        return False  # a recipe or a contract reads much like a story, but no equation stands out
    if encoder_odds < ENCODER_IS_SURE:
        if best.probability >= PLAIN_EQUATION and len(best.operands) > 1 and draft.deciding.label != NEUTRAL:
            return min(encoder_odds, story.odds) > PLAUSIBLE
        return encoder_odds > EVEN and story.odds >= CERTAIN
    return not _looks_like_a_report(story) or story.odds >= (LIKELY if draft.deciding.label == NEUTRAL else PLAUSIBLE)


def _may_leave_early(draft: "Draft", encoder_odds: float, is_sound: bool, least: tuple[float, float]) -> bool:
    """Whether deeper layers are unlikely to change what becomes of the pair."""
    if not is_sound:
        return encoder_odds < -ENCODER_IS_SURE
    return draft.confidence >= least[draft.deciding.label == ENTAILMENT]


def _try_claim(pair: Pair, documents: Documents, settings: Settings) -> Decision | InputError | Deferred:
    """Symbolic mode's best guess at a real claim, or else what the checker needs."""
    from solver.symbolic.choosers.candidates import examine
    from solver.symbolic.verdict.brief import brief
    from solver.symbolic.verdict.explain import conclude, is_plain, weigh

    if not documents[1].reading.words:
        return _without_words(pair, documents)
    try:
        its_brief = brief(examine(*documents, pair.borrowed, settings), settings)
    except InputError as error:
        return error
    if settings.mode != "symbolic":
        return Deferred(claim=its_brief, notices=_notices(documents))
    finding = conclude(its_brief, *weigh(its_brief), "a guess from the shared words", settings.breakdown)
    settled = max(finding.probabilities) >= WEIGHER_IS_SURE and is_plain(its_brief)
    return Decision(_warned(finding._replace(settled=settled), _notices(documents)), "rule")


def _without_words(pair: Pair, documents: Documents) -> Decision:
    """A hypothesis that is all citations and markup, or a table that was left whole because it is a copy."""
    if documents[1].layouts[0].tables and any(pair.hypothesis.strip() in passage for passage in pair.passages):
        return Decision(Finding(leaning(ENTAILMENT, COPY_IS_SURE), "The evidence has this table as it stands"), "rule")
    return Decision(Finding(leaning(NEUTRAL, 0.5), "The hypothesis claims nothing that can be checked"), "rule")


class Router:
    """Cheap to make, lazy and thread-safe."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        # Set once the checker runs on a GPU, which would wait for tokenising. Triage then does that ahead of it.
        self.tokens: Tokens | None = None
        self._networks: dict[str, Any] = {}
        self._lock = threading.Lock()
        _ROUTERS.add(self)

    def check_device(self) -> None:
        """Raise DeviceError now if the settings ask for a GPU that does not work."""
        if self.settings.device.startswith("cuda"):
            from solver.neural.devices import check_device

            check_device(self.settings.device)

    def triage(self, pairs: Sequence[Pair]) -> list[Decision | InputError | Deferred]:
        """Judge without any network. Nothing is deferred in symbolic mode."""
        if self.settings.mode == "neural":
            return [Deferred(pair) for pair in pairs]
        batch = _Batch(pairs, self.settings)
        whole = [index for index in batch.open if not _borrows_a_figure(pairs[index], batch.open[index].claim)]
        guessed = _try_restatements(batch, whole, self.settings)
        prose = [index for index in whole if index in batch.open and not (index in guessed or batch.has_tables(index))]
        waiting = _try_word_problems(batch, prose, self.settings) if prose else {}
        for index in batch.open:
            documents, story = batch.documents[index], waiting.get(index)
            is_a_claim = story is None or story.may_be_declined
            outcome = _try_claim(pairs[index], documents, self.settings) if is_a_claim else Deferred()
            if story and isinstance(outcome, Deferred):
                outcome = outcome._replace(word_problem=(story.scored, documents))
            if self.tokens and isinstance(outcome, Deferred) and outcome.claim and outcome.claim.excerpt:
                outcome = outcome._replace(prompt=self.tokens.prompt(outcome.claim.excerpt))
            batch.outcomes[index] = outcome
        return [batch.outcomes[index] for index in range(len(pairs))]

    def resolve(self, deferred: Sequence[Deferred]) -> list[Decision | InputError]:
        """Judge the pairs that `triage` left, with the networks. Give it many at a time."""
        if self.settings.mode == "neural":
            from solver.neural.model_only import model_alone

            findings = model_alone(self._model(), [one.pair for one in deferred if one.pair])
            return [found if isinstance(found, InputError) else Decision(found, "model") for found in findings]
        solved = self._ask_encoder(deferred)
        checked = self._ask_checker([one for index, one in enumerate(deferred) if index not in solved])  # lazily
        return [solved.get(index) or next(checked) for index in range(len(deferred))]

    def _ask_checker(self, deferred: Sequence[Deferred]) -> Iterator[Decision | InputError]:
        from solver.symbolic.verdict.explain import conclude, weigh

        checker, briefs = self._checker(), [one.claim for one in deferred if one.claim]
        if checker.is_on_gpu:
            self.tokens = checker.tokens
        opinions = checker.read(
            [one.prompt or one.claim.excerpt for one in deferred if one.claim and one.claim.excerpt]
        )
        for one, brief, opinion in zip(deferred, briefs, opinions, strict=True):
            if isinstance(opinion, InputError):
                yield opinion
                continue
            weighed, pointers = weigh(brief, opinion.nudges)
            finding = conclude(brief, checker.joined(opinion, weighed), pointers, checker.name, self.settings.breakdown)
            yield Decision(_warned(finding, one.notices), "model")

    def _ask_encoder(self, deferred: Sequence[Deferred]) -> dict[int, Decision]:
        """The decisions on the word problems among these pairs, less those that the encoder declines."""
        stories = {index: one.word_problem for index, one in enumerate(deferred) if one.word_problem}
        if not stories:
            return {}
        from solver.symbolic.choosers.word_problem import scoring, working

        decisions, reading, exits = {}, self._encoder().reading(), iter(EXIT_IS_SURE)
        while stories:
            judged = scoring.judge_with_encoder([story for story, _ in stories.values()], reading.go_on, self.settings)
            least = next(exits, None)
            for index, (draft, odds) in zip(list(stories), judged, strict=True):
                must_keep = deferred[index].claim is None
                is_a_story = odds >= ENCODER_DISOWNS if must_keep else _is_confirmed(draft, odds)
                is_sound = is_a_story and not _prefers_claims(draft)
                if least and not _may_leave_early(draft, odds, is_sound, least):
                    continue
                _, documents = stories.pop(index)
                if must_keep or is_sound:
                    finding = working.finding(draft, self.settings, settled=is_sound)
                    decisions[index] = _decision(finding, "encoder", documents)
        return decisions

    def _checker(self) -> "Checker":
        from solver.neural.checker import Checker

        return self._once("checker", lambda: Checker(self.settings))

    def _model(self) -> "NliModel":
        from solver.neural.model import load_model

        return self._once("model", lambda: load_model(self.settings))

    def _encoder(self) -> "Encoder":
        from solver.neural.encoder import Encoder

        return self._once("encoder", Encoder)

    def _once(self, name: str, load: Callable[[], T]) -> T:
        with self._lock:
            if name not in self._networks:
                self._networks[name] = load()
            return self._networks[name]


_ROUTERS: "weakref.WeakSet[Router]" = weakref.WeakSet()


def _renew_locks() -> None:
    # A lock that another thread held at the fork would never be released in the child.
    for router in _ROUTERS:
        router._lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_locks)
