import pytest

from confgui.data.blocks import read_block, split_rows
from confgui.messages import InputError

WANTED = (("9", "30"), ("1", "60"))


def pasted(text):
    return read_block(split_rows(text))


@pytest.mark.parametrize(
    "text",
    [
        "\tDisease +\tDisease -\nTest +\t9\t30\nTest -\t1\t60\n",
        "\tReference positive\tReference negative\tTotal\nTest positive\t9\t30\t39\n"
        "Test negative\t1\t60\t61\nTotal\t10\t90\t100",
        "\t\tGold standard\t\n\t\tPresent\tAbsent\nTest\tPositive\t9\t30\n\tNegative\t1\t60",
        "My title\t\t\n\t\t\n\tDisease\tNo disease\nPositive\t9\t30\nNegative\t1\t60",
        "     ref\ntest  neg pos\n  neg  60   1\n  pos  30   9",
        "     test\nref   neg pos\n  neg  60  30\n  pos   1   9",
        "          Reference\nPrediction  0  1\n         0 60  1\n         1 30  9",
        "       truth\npred    FALSE TRUE\n  FALSE    60    1\n  TRUE     30    9",
        "Predicted   0  1\nActual          \n0          60 30\n1           1  9",
        "\tPredicted 0\tPredicted 1\nActual 0\t60\t30\nActual 1\t1\t9",
        "\tPred neg\tPred pos\nTrue neg\t60\t30\nTrue pos\t1\t9",
        "Actual \\ Predicted\tYes\tNo\nYes\t9\t1\nNo\t30\t60",
        "\t金标准阳性\t金标准阴性\t合计\n检测阳性\t9\t30\t39\n检测阴性\t1\t60\t61",
        "| | Ref + | Ref - |\n|---|---|---|\n| Test + | 9 | 30 |\n| Test - | 1 | 60 |",
        "\tPCR detected\tPCR not detected\nTest reactive\t9\t30\nTest non-reactive\t1\t60",
        "\tDisease +\tDisease -\nTest -\t1\t60\nTest +\t9\t30",
        "TP\t9\nFN\t1\nFP\t30\nTN\t60",
        "True positives\tFalse positives\tFalse negatives\tTrue negatives\n9\t30\t1\t60",
    ],
)
def test_labels_decide_the_orientation(text):
    block = pasted(text)
    assert (block.cells, block.certain) == (WANTED, True)


@pytest.mark.parametrize(
    "text",
    [
        "9\t30\r\n1\t60\r\n",
        "9 30\n1 60",
        "9,30\n1,60",
        "9;30\n1;60",
        "[[ 9 30]\n [ 1 60]]",
        "9\t30\t39\n1\t60\t61\n10\t90\t100",
        "9\t30\t39\n1\t60\t61",
        "\tA\tB\nA\t9\t30\nB\t1\t60",
        "\tpos\tneg\npos\t9\t30\nneg\t1\t60",
    ],
)
def test_bare_numbers_and_unclear_labels_are_taken_as_they_come(text):
    block = pasted(text)
    assert (block.cells, block.certain) == (WANTED, False)


def test_says_what_it_rearranged():
    notes = " ".join(
        map(str, pasted("\tPredicted 0\tPredicted 1\tAll\nActual 0\t60\t30\t90\nActual 1\t1\t9\t10").notes)
    )
    assert all(words in notes for words in ("totals", "transposed", "positive first"))


def test_a_bad_cell_is_kept_for_the_grid_to_mark():
    assert pasted("12.5\tmany\n1,234\t-3").cells == (("12.5", "many"), ("1,234", "-3"))


def test_classes_are_matched_by_name():
    block = pasted("\tb\ta\tc\na\t1\t2\t3\nb\t4\t5\t6\nc\t7\t8\t9")
    assert (block.classes, block.cells[0]) == (("a", "b", "c"), ("2", "1", "3"))


def test_a_row_of_indeterminate_results():
    block = pasted("\tDisease\tNo disease\nPositive\t9\t30\nEquivocal\t2\t3\nNegative\t1\t60")
    assert (block.cells, block.indeterminate) == (WANTED, ("2", "3"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1\t2\t7\n4\t5\t6", "square"), ("\tA\tB\tTotal\nA\t9\t30\t40\nB\t1\t60\t61", "totals do not match")],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        pasted(text)


def labelled(columns, rows, counts=((79, 16), (14, 91))):
    lines = [["", *columns], *([label, *map(str, line)] for label, line in zip(rows, counts, strict=True))]
    return read_block(lines)


@pytest.mark.parametrize(
    ("reference", "test"),
    [
        ("RT-PCR", "STANDARD Q"),
        ("Culture", "QuantiFERON Gold"),
        ("PCR test", "Rapid"),
        ("PCR", "Clinical diagnosis"),
        ("Biopsy", "Non-contrast CT"),
    ],
)
def test_a_word_in_a_name_turns_nothing_and_the_reference_is_named(reference, test):
    block = labelled(*([f"{name} positive", f"{name} negative"] for name in (reference, test)))
    assert block.cells == (("79", "16"), ("14", "91"))
    assert list(map(str, block.notes)) == [f"“{reference}” was taken to be the reference standard."]


def test_classes_are_matched_after_the_names_of_the_sides():
    block = labelled(
        ["Reference S", "Reference I", "Reference R"],
        ["Test R", "Test I", "Test S"],
        ((0, 2, 25), (4, 6, 1), (60, 2, 3)),
    )
    assert (block.classes, block.cells[0]) == (("R", "I", "S"), ("25", "2", "0"))


def test_a_third_row_is_not_called_indeterminate_unless_it_says_so():
    with pytest.raises(InputError, match="Is “Weak” positive"):
        labelled(["Ref +", "Ref -"], ["Positive", "Weak", "Negative"], ((60, 2), (19, 14), (14, 91)))


@pytest.mark.parametrize(("above", "beside"), [(True, True), (True, False), (False, True)])
def test_a_word_that_starts_every_class_stays_in_their_names(above, beside):
    grades = ["Grade 1", "Grade 2", "Grade 3"]
    rows = [[grade] * beside + ["5", "1", "0"] for grade in grades]
    block = read_block([[""] * beside + grades] * above + rows)
    assert (block.classes, block.notes) == (tuple(grades), ())


def test_a_word_that_only_names_the_side_is_not_repeated():
    assert not labelled(
        ["True positive", "True negative"], ["Predicted positive", "Predicted negative"]
    ).notes
