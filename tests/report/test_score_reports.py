"""What the command line says of ratings, limits and rows of counts."""

import json
import shlex

import pytest

from confgui.cli import main

GRADES = "ref,a\n" + "".join(
    f"{ref},{grade}\n" for ref, grades in (("y", "12344"), ("n", "00123")) for grade in grades
)
SCALE = "--score a " + " ".join(f"--rating {grade}" for grade in range(5))
CYCLES = "ref,a\ny,20\ny,25\ny,>40\nn,38\nn,>40\nn,>40\n"
COUNTED = "ref,a,n\ny,1,2\nn,1,200\ny,2,5\nn,2,150\ny,3,50\nn,3,10\n,3,60\ny,4,40\nn,4,2\ny,5,15\nn,5,1\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(rows, options, status=0, present="y"):
        (tmp_path / "a.csv").write_text(rows, "utf-8")
        start = ["analyse", str(tmp_path / "a.csv"), "--reference", "ref", "--present", present]
        assert main([*start, *shlex.split(options)]) == status
        said = capsys.readouterr()
        return " ".join((said.err if status else said.out).split())

    return run


def test_edges_of_bands_are_grades_and_not_their_ranks(run):
    bands = json.loads(run(GRADES, f"{SCALE} --bands '2 4' --format json"))["tests"][0]["bands"]
    assert [(band["present"], band["absent"]) for band in bands] == [(1, 3), (2, 2), (2, 0)]


def test_edges_can_be_ratings_of_several_words(run):
    rows = "ref,a\ny,very likely\ny,not sure\nn,not sure\nn,no\n"
    options = (
        "--score a --rating no --rating 'not sure' --rating 'very likely' --bands 'not sure; very likely'"
    )
    assert "at least not sure and below very likely 1 1" in run(rows, options)


@pytest.mark.parametrize("option", ["--cutoff '>=2.5'", "--cutoff '>=5'", "--bands 5"])
def test_a_number_that_is_no_grade_is_refused(run, option):
    assert "is not one of the ratings: “0”, “1”" in run(GRADES, f"{SCALE} {option}", status=2)


def test_exports_name_a_grade(run, tmp_path):
    test = json.loads(run(GRADES, f"{SCALE} --cutoff '>=2' --format json"))["tests"][0]
    assert (test["cutoff"]["label"], test["ratings"]) == ("2", list("01234"))
    run(GRADES, f"{SCALE} -o '{tmp_path / 'out.csv'}'")
    assert ",4,2,0,3,5," in (tmp_path / "out.csv").read_text("utf-8")


@pytest.mark.parametrize("limit", [">40", "≥40"])
def test_a_cutoff_that_only_a_limit_describes_is_said_so_and_types_back(run, limit):
    rows = CYCLES.replace(">40", limit)
    chosen = run(rows, "--inverse-score a --cutoff 'sensitivity>=100%'")
    assert f"Positive if at most {limit}: misses 0 of 3" in chosen
    assert "40.0000" not in chosen and "falls inside" not in chosen
    assert "misses 0 of 3, wrongly flags 3 of 3" in run(rows, f"--inverse-score a --cutoff '<={limit}'")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--cutoff 'sensitivity>=100%'", "at least 1: misses 0 of 5, rules out 2 of 10."),
        ("--cutoff 'specificity>=100%'", "at least 4: wrongly flags 0 of 5, rules in 2 of 10."),
        ("--cutoff '>=2'", "at least 2: misses 1 of 5, wrongly flags 2 of 5."),
        ("--cutoff '>=2' --comparator", "with 1 of the comparator's 5 positives and 2 of its 5 negatives."),
    ],
)
def test_the_rule_is_worded_for_its_purpose(run, options, words):
    assert words in run(GRADES, f"--score a {options}")


def test_rows_of_counts_are_judged_and_reported_as_people(run):
    text = run(COUNTED, "--score a --count n")
    assert "verification bias" not in text  # the unverified are among the more suspicious half of the people
    assert text.count("That leaves out 60 people.") == 2


def test_no_correction_is_promised_where_there_is_none(run):
    assert "better guide" in run(GRADES, "--score a")
    assert "better guide" not in run("ref,a\ny,3\nn,1\nn,2\n", "--score a")


def test_the_methods_cite_no_test_that_is_not_shown(run):
    rows = "ref,a,site\n" + "".join(f"{row},{site}\n" for row in GRADES.split()[1:] for site in "AB")
    intervals, tests = run(rows, "--score a --by site").split("P-values are by")
    assert "for differences between groups" in intervals and "between groups" not in tests


def test_an_option_given_twice_is_refused(run):
    assert "--by can be given only once" in run(GRADES, "--score a --by site --by sex", status=2)


def test_enormous_values_do_not_stop_a_report(run, tmp_path):
    run("ref,a\ny,1e308\ny,1\nn,-1e308\nn,0\n", f"--score a -o '{tmp_path / 'out.html'}'")
    assert "ROC curve" in (tmp_path / "out.html").read_text("utf-8")


UNDETERMINED = CYCLES.replace(">40", "Undetermined")


def test_a_word_among_measurements_must_be_placed(run):
    assert "--lowest, --highest, --missing" in run(UNDETERMINED, "--inverse-score a", status=2)


def test_a_word_above_every_number_is_beyond_any_cutoff(run):
    text = run(UNDETERMINED, "--inverse-score a --highest undetermined --cutoff '<=45'")
    assert "misses 1 of 3, wrongly flags 1 of 3" in text
    assert "“Undetermined” were ranked above every number" in text and "most suspicious result" not in text


def test_leaving_out_such_a_word_gets_a_notice(run):
    assert "biased without it" in run(UNDETERMINED, "--inverse-score a --missing undetermined")
    assert "biased" not in run(CYCLES.replace(">40", "clotted"), "--inverse-score a --missing clotted")


def test_nothing_found_at_the_suspicious_end_gets_a_notice(run):
    assert "counts as the most suspicious result" in run(
        UNDETERMINED, "--inverse-score a --lowest undetermined"
    )


@pytest.mark.parametrize("ending", ["pdf", "xlsx", "csv", "confgui"])
def test_a_cutoff_at_such_a_word_can_be_exported_and_typed_back(run, tmp_path, capsys, ending):
    options = "--inverse-score a --highest undetermined --cutoff"
    chosen = json.loads(run(UNDETERMINED, f"{options} 'sensitivity>=100%' --format json"))
    test = chosen["tests"][0]
    assert (test["cutoff"]["value"], test["cutoff"]["label"]) == ("inf", "Undetermined")
    assert test["results"]["auc"]["value"] == 7 / 9
    assert any("nobody is ruled out" in notice for notice in chosen["notices"])
    run(UNDETERMINED, f"{options} '<=Undetermined' -o '{tmp_path / f'out.{ending}'}'")
    if ending == "confgui":
        assert main(["report", str(tmp_path / "out.confgui"), "--format", "json"]) == 0
        assert json.loads(capsys.readouterr().out)["tests"][0]["table"] == test["table"]


def test_a_heading_does_not_call_absent_positive(run):
    text = run("ref,a\nAbsent,3\nPresent,1\n", "--score a --absent Present", present="Absent")
    assert "ref Absent ref Present Total" in text


def test_a_word_for_both_ends_is_least_suspicious_in_each_score(run):
    rows = "ref,ag,ct\ny,9,20\ny,5,25\nn,ND,ND\nn,1,38\n"
    found = json.loads(run(rows, "--score ag --inverse-score ct --lowest ND --highest ND --format json"))
    assert [test["results"]["auc"]["value"] for test in found["tests"]] == [1, 1]


@pytest.mark.parametrize("repeats", [1, 200])
def test_blanks_and_na_are_placed_alike_in_small_and_large_files(run, repeats):
    rows = "ref,a\n" + "y,20.5\ny,25.5\nn,NA\nn,\nn,38.5\n" * repeats
    assert (
        json.loads(run(rows, "--inverse-score a --highest NA --format json"))["rows"]["used"] == 5 * repeats
    )


@pytest.mark.parametrize("code", [999, -1, 0])
def test_a_code_far_from_the_measurements_gets_a_notice(run, code):
    rows = "ref,a\n" + "".join(f"{'yn'[n % 2]},{20 + n / 4 if n > 2 else code}\n" for n in range(30))
    assert f"exactly {code}, far from" in run(rows, "--score a")
    assert "far from" not in run(rows, f"--score a --missing={code}")


def test_results_in_two_units_are_refused(run):
    rows = "ref,a,Units\ny,1.2,mg/L\nn,0.3,MG/L\nn,,n/a\ny,0.9,mg/L\n"
    assert "3 used" in run(rows, "--score a")
    assert "more than one unit: “mg/L”, “ng/mL”" in run(rows + "y,570,ng/mL\n", "--score a", status=2)


def test_a_word_above_every_number_does_not_make_shares_percentages(run):
    rows = "ref,a\ny,0.8\ny,Overflow\nn,0.2\n"
    assert "cut-off in % is unclear" in run(rows, "--score a --highest overflow --cutoff '>=50%'", status=2)
