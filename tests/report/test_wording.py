import re

import pytest

from confgui.analyses.methods import alternatives
from confgui.analyses.run import analyse
from confgui.core.confidence import Confidence, Proportions
from confgui.report.export import plain_text
from confgui.report.remarks import remark
from confgui.study.inputs import TypedTable
from confgui.study.model import Study
from tests.studies import breast_masses, counts


def prose(study):
    return " ".join(plain_text(analyse(study)).split())


@pytest.mark.parametrize(
    ("cells", "key", "words"),
    [
        ((79, 16, 14, 91), "ppv", "at this study's prevalence, 46.5%"),
        ((79, 16, 14, 91), "accuracy", ""),
        ((9, 30, 1, 60), "accuracy", "calling everyone negative would score 90.0%"),
        ((950, 0, 0, 50), "accuracy", "calling everyone positive would score 95.0%"),
    ],
)
def test_remarks(cells, key, words):
    results = analyse(counts(*cells))
    assert remark(results.tests[0].findings[key], results.tests[0], results.settings) == words


def test_a_comparator_changes_all_wording():
    text = prose(counts(comparator=True, prevalence="5", sensitivity_goal="50"))
    assert "Positive percent agreement was 90.0%" in text
    assert not re.search(
        r"sensitivity|specificity|predictive|likelihood ratio|the condition|true pos", text, re.IGNORECASE
    )


def test_the_methods_name_what_was_used_and_nothing_else():
    text = prose(counts(confidence=Confidence(0.9, Proportions.WILSON)))
    assert "two-sided at 90%" in text and "Wilson EB" in text and "Clopper" not in text


def test_a_chosen_cut_off_is_labelled_and_gets_no_verdict():
    text = prose(breast_masses(sensitivity_goal="50"))
    assert "Positive if at least 15.05: misses 51 of 212, wrongly flags 11 of 357." in text
    assert "a cut-off chosen from these data" in text and "was not judged" in text


def test_a_difference_is_claimed_only_if_the_exact_test_agrees():
    # 5 against 0 disagreements: chi-squared gives p = 0.025, the binomial test 0.0625.
    text = prose(Study(TypedTable.of(((20, 1), (5, 0), (0, 30), (5, 20)))))
    assert re.search(
        r"difference in sensitivity[^)]*\), but the exact test did not confirm it \(p = 0.063\)", text
    )
    assert re.search(r"difference in specificity[^)]*\), in favour of Test A", text)


def test_each_method_side_by_side():
    found = alternatives(analyse(counts(79, 16, 14, 91)), 0, "lr_positive")
    assert [(one.in_use, one.programs) for one in found] == [(True, "PropCIs"), (False, "epiR")]
    assert found[1].finding.result.interval == pytest.approx((3.58653511, 8.99789226))
    assert len(alternatives(analyse(counts()), 0, "sensitivity")) == len(Proportions)


def test_case_control_classes_warn_of_their_mix():
    study = Study(TypedTable((("5", "1", "0"), ("1", "5", "1"), ("0", "1", "5"))))
    assert "mix of the other classes" in prose(study.with_settings(case_control=True))
    assert "mix of the other classes" not in prose(study)
