import numpy as np
import pytest

from confgui.core.limits import Limit
from confgui.data import delimited_scan
from tests.data.reading_helpers import SCORE, excluded, notices, read, refusal, write


def markers(folder, cells, separator=";"):
    rows = (f'{("yes", "no")[index % 2]}{separator}"{cell}"\n' for index, cell in enumerate(cells))
    return write(folder, f"ref{separator}marker\n" + "".join(rows))


def values(path, options=""):
    return read(path, f"{SCORE} {options}").sample.tests[0].values.tolist()


@pytest.mark.parametrize("repeats", [1, 400], ids=["kept as text", "parsed in bulk"])
@pytest.mark.parametrize(
    ("cells", "separator", "expected"),
    [
        (["1,286", "0,95"], ";", [1.286, 0.95]),
        (["1,286", "0,95"], ",", [1.286, 0.95]),
        (["1,286", "2,500"], ";", [1.286, 2.5]),
        (["1,286", "950"], ",", [1286, 950]),
        (["1,286", "0.5"], "\t", [1286, 0.5]),
        (["1.286", "950"], ",", [1.286, 950]),
        (["1.286", "0,5"], ";", [1286, 0.5]),
        (["1.234,5", "1 234,5"], ";", [1234.5, 1234.5]),
        (["1.5", "2,5"], ";", [1.5, 2.5]),
        (["−0.5", "１２"], ",", [-0.5, 12]),
        (["12%", "7.5 %"], ",", [12, 7.5]),
        (["1E-3", " .5 "], ",", [0.001, 0.5]),
    ],
)
def test_spellings(tmp_path, cells, separator, expected, repeats):
    assert values(markers(tmp_path, cells * repeats, separator)) == expected * repeats


@pytest.mark.parametrize("cells", [["1,286", "950"], ["1.286", "950"], ["1,286", "1.5", "2,5"]])
@pytest.mark.parametrize("separator", ";\t")
def test_an_unclear_mark_is_asked_for(tmp_path, cells, separator):
    problem = refusal(markers(tmp_path, cells * 300, separator), SCORE)
    assert "row 2" in problem
    assert "--decimal" in problem


def test_the_mark_can_be_given_and_thousands_are_mentioned(tmp_path):
    path = markers(tmp_path, ["1,286", "950"])
    assert values(path, "--decimal comma") == [1.286, 950]
    assert values(path, "--decimal point") == [1286, 950]
    assert "1,286 was read as 1286" in notices(read(markers(tmp_path, ["1,286", "0.5"]), SCORE))


@pytest.mark.parametrize("late", ["", "<0.01"])
def test_a_value_equals_the_same_text_typed_as_a_cutoff(tmp_path, monkeypatch, late):
    monkeypatch.setattr(delimited_scan, "BLOCK_CHARACTERS", 9000)
    numbers = np.random.default_rng(1).normal(size=1000).tolist()
    cells = [*map(repr, numbers), *(f"{number:.15g}" for number in numbers)]
    assert values(markers(tmp_path, [*cells, late], ","))[:2000] == [float(cell) for cell in cells]


def test_the_other_columns_can_show_the_mark(tmp_path):
    text = "ref;other;marker\nyes;0,5;1,286\nno;2,25;950\n"
    assert values(write(tmp_path, text)) == [1.286, 950]
    assert "unclear" in refusal(
        write(tmp_path, text.replace("1,286", "1.286").replace("950", "2.500")), SCORE
    )


def test_limits_rank_beside_their_number(tmp_path):
    test = read(markers(tmp_path, ["<0,01", "0,01", "> 50", "50", "≤0,01"]), SCORE).sample.tests[0]
    below, at, above, fifty, again = test.values
    assert 0.0099999 < below == again < at < fifty < above < 50.00001
    assert test.limits == (Limit("<", 0.01), Limit(">", 50), Limit("≤", 0.01))


@pytest.mark.parametrize("length", [2, 800])
@pytest.mark.parametrize("word", ["haemolysed", "NaN", "Inf", "TRUE", "5 mg", "1-2", "01.02.2024", "10²"])
def test_other_text_is_named_and_dropped_only_when_asked(tmp_path, word, length):
    path = markers(tmp_path, ["0.5"] * length + [word], ",")
    assert f"“{word}” (once, in row {length + 2})" in refusal(path, SCORE)
    assert excluded(read(path, f"{SCORE} --missing '{word}'")) == {"no test result": 1}


@pytest.mark.parametrize("repeats", [1, 400])
def test_gaps_and_codes(tmp_path, repeats):
    path = markers(tmp_path, ["1.5", "2", "", "NA", "999.0", "#DIV/0!"] * repeats, ",")
    assert values(path, "--missing 999") == [1.5, 2] * repeats


def test_shares_mixed_with_percentages_are_refused(tmp_path):
    assert "mixes" in refusal(markers(tmp_path, ["12%", "0.15"]), SCORE)


def test_worded_ratings_follow_the_order_given(tmp_path):
    path = markers(tmp_path, ["High", "none", "low", "none"])
    assert values(path, "--rating none --rating low --rating mid --rating high") == [4, 1, 2, 1]
    assert "“High”" in refusal(path, SCORE + " --rating none --rating low")
