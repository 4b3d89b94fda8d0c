from solver.symbolic import word_memo
from solver.symbolic.reader.tokens import make_word


def test_a_word_is_worked_out_once_until_the_memo_is_full(monkeypatch):
    monkeypatch.setattr(word_memo, "MOST_WORDS", 2)
    asked = []
    length = word_memo.word_memo(lambda word: asked.append(word.text) or len(word.text))
    cat, mouse, ox = map(make_word, ["cat", "mouse", "ox"])
    assert list(map(length, [cat, mouse, cat, ox, cat])) == [3, 5, 3, 2, 3]
    assert asked == ["cat", "mouse", "ox", "cat"]
