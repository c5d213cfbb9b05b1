import numpy as np
import pytest

from confgui.data.columns import Value
from confgui.data.guessing import Guess, guess_columns, holds_ratings, suggested_code
from confgui.data.meanings import Meaning, guess_meaning
from confgui.data.reading import open_pasted
from confgui.data.scales import guess_order, has_gaps


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id,sex,Rapid antigen,PCR\n1,F,pos,pos\n2,M,neg,neg\n", Guess("PCR", "Rapid antigen")),
        ("编号,性别,检测结果,金标准\n1,男,阳性,阳性\n2,女,阴性,阴性\n", Guess("金标准", "检测结果")),
        ("test,disease,n\npos,yes,9\nneg,yes,1\npos,no,30\nneg,no,60\n", Guess("disease", "test", "n")),
        ("model,truth\ncat,cat\ndog,dog\nfox,fox\ncat,dog\ncat,cat\n", Guess("truth", "model", classes=True)),
    ],
)
def test_columns(text, expected):
    assert guess_columns(open_pasted(text)) == expected


@pytest.mark.parametrize("label", ["{}", "S-{}"])
def test_a_column_that_only_names_the_rows_is_not_the_test(label):
    text = "Slide,cancer,CA-125\n" + "".join(f"{label.format(n)},{n % 2},{n * 37 % 101}\n" for n in range(30))
    assert guess_columns(open_pasted(text)) == Guess("cancer", "CA-125")


def test_two_raters_are_found_by_their_shared_grades():
    grades = ["none", "mild", "severe"]
    rows = (f"{n},{'AB'[n % 2]},{grades[n % 3]},{grades[n // 2 % 3].title()}\n" for n in range(30))
    found = guess_columns(open_pasted("Slide,Stain,First read,Second read\n" + "".join(rows)))
    assert found == Guess("First read", "Second read", classes=True)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Not detected", "阳性", "+/-", "pending"], ["NEGATIVE", "POSITIVE", "INDETERMINATE", "MISSING"]),
        (["0", "1.0", "postive"], ["NEGATIVE", "POSITIVE", None]),
        (["1", "2"], [None, None]),
        (["+", "-", "+/-"], ["POSITIVE", "NEGATIVE", "INDETERMINATE"]),
        (["pos", "neg", "-"], ["POSITIVE", "NEGATIVE", None]),
        (["Susceptible", "Non-susceptible"], [None, None]),
    ],
)
def test_meanings(texts, expected):
    values = list(map(Value, texts))
    assert [guess_meaning(value, values, reference=False) for value in values] == [
        name and Meaning[name] for name in expected
    ]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("10 2 1", "1 2 10"),
        ("severe none mild", "none mild severe"),
        ("++ - +", "- + ++"),
        ("fox cat", "fox cat"),
        ("4b 2 5 4a", "2 4a 4b 5"),
        ("CIN3 Normal CIN1", "Normal CIN1 CIN3"),
        ("1:160 Negative 1:1280 1:80", "Negative 1:80 1:160 1:1280"),
        ("III IIB IV I IIA", "I IIA IIB III IV"),
        ("10,000 Negative 500 1,000", "Negative 500 1,000 10,000"),
        (">20 10-20 <10", "<10 10-20 >20"),
    ],
)
def test_order(texts, expected):
    assert [value.text for value in guess_order(list(map(Value, texts.split())))] == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Test not performed", Meaning.MISSING),
        ("No swab taken", Meaning.MISSING),
        ("Positive (no symptoms)", Meaning.POSITIVE),
        ("Positive (culture not done)", Meaning.POSITIVE),
        ("Non-reactive", Meaning.NEGATIVE),
        ("Negative for malignancy", Meaning.NEGATIVE),
        ("HBsAg (-)", Meaning.NEGATIVE),
        ("Non-Hodgkin lymphoma", None),
        ("非小细胞癌", None),
        ("Gram-negative bacteraemia", None),
        ("Well differentiated carcinoma", None),
        ("MTB DETECTED; Rif Resistance NOT DETECTED", None),
        ("MTB not detected", Meaning.NEGATIVE),
        ("Detected, not quantifiable", None),
        ("Positive - not typed", None),
        ("Flu A positive Flu B negative", None),
        ("Not enough sample", None),
        ("Adenocarcinoma, not otherwise specified", None),
        ("Gram -ve bacilli", None),
        ("Non-susceptible", None),
        ("No growth after 48 hours", Meaning.NEGATIVE),
        ("Negative, no further action", Meaning.NEGATIVE),
        ("No disease", Meaning.NEGATIVE),
    ],
)
def test_a_negative_word_does_not_make_a_negative_result(text, expected):
    assert guess_meaning(Value(text), [], reference=True) is expected


@pytest.mark.parametrize(
    "other",
    ["Test date", "Age at diagnosis", "PatientID", "Test kit lot", "Reference range", "Smoking status"],
)
def test_paperwork_is_not_suggested(other):
    rows = "".join(f"{n % 2},{'pos' if n % 3 else 'neg'},{n * 7 % 23}.5\n" for n in range(20))
    assert guess_columns(open_pasted(f"{other},PCR test,CRP\n{rows}")) == Guess("PCR test", "CRP")


def test_a_readers_confidence_is_ordered():
    scale = [
        "Definitely benign",
        "Probably benign",
        "Equivocal",
        "Probably malignant",
        "Definitely malignant",
    ]
    assert [value.text for value in guess_order(list(map(Value, sorted(scale))))] == scale


@pytest.mark.parametrize(("others", "expected"), [("Class 0", Meaning.POSITIVE), ("Class 4a", None)])
def test_grade_one_is_not_a_yes(others, expected):
    assert guess_meaning(Value("Class 1"), [Value("Class 1"), Value(others)], reference=False) is expected


@pytest.mark.parametrize(
    ("reference", "other"),
    [
        ("RT-PCR", "STANDARD Q"),
        ("TB culture", "QuantiFERON Gold"),
        ("Histology", "Ultrasound diagnosis"),
        ("Gold standard", "PCR"),
        ("tb_culture", "hiv_status"),
    ],
)
def test_a_word_in_a_tests_name_does_not_make_it_the_reference(reference, other):
    assert (
        guess_columns(open_pasted(f"{other},{reference}\npos,pos\nneg,neg\npos,neg\n")).reference == reference
    )


@pytest.mark.parametrize("gap", ["-", "9"])
def test_a_code_for_a_gap_is_not_a_third_class(gap):
    assert not guess_columns(open_pasted(f"ref,test\n1,1\n0,0\n{gap},1\n0,{gap}\n1,0\n")).classes


@pytest.mark.parametrize("name", ["Number", "No. of patients", "Total", "Count of ID"])
def test_counts_under_other_names_but_not_ids_or_scores(name):
    assert (
        guess_columns(open_pasted(f"ref,test,{name}\ny,pos,9\ny,neg,1\nn,pos,30\nn,neg,60\n")).count == name
    )
    rows = "".join(f"{n % 2},{n}.5,{n}\n" for n in range(20))
    assert guess_columns(open_pasted(f"ref,marker,{name}\n{rows}")).count is None


@pytest.mark.parametrize("ids", ["S{:03},", "{},", ""])
@pytest.mark.parametrize("classes", [4, 8, 30])
def test_a_patient_with_a_rare_class_is_not_the_header(ids, classes):
    names = [f"species {first}{second}" for first in "abcdef" for second in "vwxyz"][:classes]
    for seed in range(10):
        drawn = np.random.default_rng(seed).choice(names, (120, 2))
        rows = "".join(
            f"{ids.format(n)}{one},{other if n % 9 == 0 else one}\n" for n, (one, other) in enumerate(drawn)
        )
        assert open_pasted(f"{'isolate,' if ids else ''}MALDI,Vitek\n{rows}").source.options.header_row == 1


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ([*np.arange(0.1, 3, 0.1), 999], "999"),
        ([*np.arange(0.1, 3, 0.1), -1], "-1"),
        ([*range(500, 1000, 20), 999], ""),
        (range(-1, 20), ""),
    ],
)
def test_only_a_code_far_from_the_measurements_is_suggested(values, code):
    rows = "".join(f"{n % 2},{round(value, 1)}\n" for n, value in enumerate(values))
    assert suggested_code(open_pasted(f"ref,marker\n{rows}"), "marker") == code


@pytest.mark.parametrize(
    ("values", "rated"), [("1 2 4a 4b", True), ("neg trace 1+ 2+", True), ("0.5 1.2 8 Negative", False)]
)
def test_ratings_are_told_from_measurements(values, rated):
    rows = "".join(f"{n % 2},{value}\n" for n, value in enumerate(values.split()))
    assert holds_ratings(open_pasted(f"ref,result\n{rows}"), "result") is rated


@pytest.mark.parametrize(
    ("grades", "skips"),
    [
        ("0 1 3 4", True),
        ("10 20 30", False),
        ("neg 1+ 3+", True),
        ("neg trace 1+ 2+", False),
        ("none mild severe", True),
        ("none mild moderate severe", False),
        ("Normal CIN1 CIN3", True),
        ("I IIA IIB III", False),
        ("red amber green", False),
    ],
)
def test_a_skipped_grade_is_seen(grades, skips):
    assert has_gaps(grades.split()) is skips
