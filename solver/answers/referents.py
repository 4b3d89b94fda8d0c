"""Says what a sentence's opening "it", "she" or "the company" stands for, from the sentences before it."""

import re

from solver.answers.grammar import INFINITIVES, Words, finite_verb
from solver.answers.wording import Wording, spaced
from solver.symbolic.language import answers as lexicon
from solver.symbolic.language.numbers import FUNCTION_WORDS, MONTHS, PREPOSITIONS

_OWNER = f"the (?:{'|'.join(sorted(lexicon.OWNERS))})"
_OPENING = r"(?:(?:In|For|During|However|Meanwhile|Also|Additionally|Overall)\b[^,]{0,30}, )?"
_PRONOUN = re.compile(rf"{_OPENING}(?i:(its?|they|their|he|his|she|her|{_OWNER})(['’]s)?) ")
_POSSESSIVE = re.compile(r"['’]s?$")
_LONGEST_SUBJECT = 10  # words


class Referents:
    """What the answer has spoken of so far."""

    def __init__(self) -> None:
        self._sentence = Wording()  # the last one
        self._subject = Wording()  # its subject
        self._has_object = False  # whether its subject did something to a thing, which "it" might be instead
        self._name = Wording()  # the last name that was a subject, or the owner of one
        self._name_is_sure = False  # "Cloud led the way" after "Halden grew" may not change whom the answer is about

    def resolved(self, sentence: Wording) -> Wording:
        """The sentence with the name in its pronoun's place or, where that is in doubt, after the last sentence."""
        pronoun = _PRONOUN.match(sentence.text)
        is_in_doubt = sentence.words()[0].key in lexicon.DEMONSTRATIVES
        if pronoun and pronoun[1] != "IT" and not _is_empty_it(pronoun[1], sentence[pronoun.end() :].words()):
            word = pronoun[1].lower()
            if referent := self._referent(word, sentence[pronoun.end() :].words()):
                ending = "'s" if word in ("its", "their", "his", "her") else ""
                is_contraction = pronoun[2] and not word.startswith("the ")
                rest = Wording.of(" is") + sentence[pronoun.end(2) :] if is_contraction else sentence[pronoun.end(1) :]
                sentence = (sentence[: pronoun.start(1)] + referent.borrowed() + ending + rest).capitalised()
            is_in_doubt = not referent and not word.startswith("the ")
        before = self._sentence if is_in_doubt else Wording()
        self.hear(sentence)
        return spaced([before.borrowed(), sentence])

    def hear(self, sentence: Wording) -> None:
        words = sentence.words()
        if words and words[0].key in PREPOSITIONS:  # "In 2024, | Norwick carried"
            words = words[next((i + 1 for i, word in enumerate(words) if word.text.endswith(",")), 0) :]
        verb = finite_verb(words[:_LONGEST_SUBJECT])
        subject = words[: verb or 0]
        self._sentence = sentence
        self._has_object = verb is not None and _is_an_act(words[verb:])
        self._subject = spaced(subject) if all(word.key not in lexicon.NO_REFERENTS for word in subject) else Wording()
        self._hear_name(subject, self._has_object)

    def hear_title(self, title: Wording) -> None:
        """A heading may change whom the answer is about, and says to whom only as in "Norwick's results"."""
        self._sentence = self._subject = self._name = Wording()
        self._hear_name(title.words() if "'s " in title.text.replace("’", "'") else (), acts=False)

    def hear_question(self, question: Wording, subject: Wording) -> None:
        self._sentence, self._subject, self._has_object = question, subject, False
        self._hear_name(subject.words(), acts=True)

    def _hear_name(self, subject: Words, acts: bool) -> None:
        length = next((i for i, word in enumerate(subject) if not _may_be_a_name(word)), len(subject))
        owner = next((i for i, word in enumerate(subject[:length]) if _POSSESSIVE.search(word.text)), None)
        if owner is not None:
            name = spaced(subject[: owner + 1])
            self._name, self._name_is_sure = name[: name.text.replace("’", "'").rindex("'")], True
        elif subject and length == len(subject):
            name = spaced(subject)
            self._name_is_sure = acts or not self._name or (self._name_is_sure and name.text == self._name.text)
            self._name = name
        elif acts and subject and subject[-1].key not in lexicon.OWNERS | lexicon.NO_REFERENTS:
            self._name = Wording()  # someone else has acted: "Its rival sold more. It employs"

    def _referent(self, pronoun: str, rest: Words) -> Wording | None:
        sure_name = self._name if self._name_is_sure else None
        if pronoun.startswith("the "):
            # "The group" of a trial is not whoever was named last.
            return sure_name if pronoun in ("the company", "the firm") or _is_an_act(rest) else None
        if pronoun in ("they", "their"):
            is_plural = self._subject.key.endswith("s") or " and " in self._subject.text
            return self._subject if is_plural and not self._has_object else None
        if pronoun == "its":
            is_described = self._subject.key.startswith("the ") and not self._has_object
            return None if is_described else self._name
        if pronoun == "it":
            return sure_name if _is_an_act(rest) else None if self._has_object else self._subject
        names = {word.key.removesuffix("'s") for word in self._sentence.words() if _may_be_a_name(word)}
        return self._name if names == {word.key for word in self._name.words()} else None


def _may_be_a_name(word: Wording) -> bool:
    key = word.key.removesuffix("'s")
    is_common = key in FUNCTION_WORDS or key in lexicon.MEASURED_THINGS or key in MONTHS
    return word.text[0].isupper() and not is_common and not any(map(str.isdigit, key))


def _is_an_act(predicate: Words) -> bool:
    verbs = [word.key for word in predicate[:2] if word.key not in ("also", "now", "then")]
    return bool(verbs) and INFINITIVES.get(verbs[0], verbs[0]) in lexicon.ACTS | {"have"}


def _is_empty_it(pronoun: str, rest: Words) -> bool:
    return pronoun.lower() == "it" and any(word.key in lexicon.AFTER_AN_EMPTY_IT for word in rest[:3])
