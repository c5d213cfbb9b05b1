import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from confgui.data.cases import make_cases
from confgui.data.mapping import Categories
from confgui.data.sample import INDETERMINATE, MISSING
from confgui.data.storage import pack_cases, unpack_cases
from confgui.messages import InputError
from tests.data.reading_helpers import TABLE, USUAL, excluded, lines, notices, read, refusal, table, write


def test_the_value_left_over_is_negative_and_is_named(tmp_path):
    cases = read(write(tmp_path, lines(neg="None")))
    assert table(cases) == TABLE
    assert "“None” was taken to mean a negative result" in notices(cases)
    assert not read(write(tmp_path, lines()), USUAL + " --absent no --negative neg").notices


@pytest.mark.parametrize(
    "word",
    [
        "Equivocal",
        "invalid",
        "pending",
        "n/a",
        "+/-",
        "可疑",
        "positive",
        "poss",
        "999",
        "positve",
        "TNP",
        "no test",
        "not determined",
    ],
)
def test_a_doubtful_value_is_never_taken_as_negative(tmp_path, word):
    assert f"“{word}” (61 times" in refusal(write(tmp_path, lines(neg=word)))


def test_a_third_value_needs_a_meaning(tmp_path):
    path = write(tmp_path, lines() + "101,yes,unclear\n")
    assert "“unclear” (once, in row 102)" in refusal(path)
    assert "“unclear”" in refusal(path, USUAL + " --negative neg")
    assert read(path, USUAL + " --indeterminate unclear").sample.tests[0].codes[-1] == INDETERMINATE
    assert "two meanings" in refusal(path, USUAL + " --missing POS")


def test_a_positive_value_that_is_absent(tmp_path):
    assert "has no value “pos”" in refusal(write(tmp_path, lines(pos="a", neg="a")))
    assert table(read(write(tmp_path, lines(pos="neg")))) == (0, 0, 10, 90)


def test_na_can_be_given_a_meaning(tmp_path):
    assert table(read(write(tmp_path, lines(neg="NA")), USUAL + " --negative NA")) == TABLE


def test_several_tests_keep_their_order_and_their_own_rows(tmp_path):
    path = write(tmp_path, "ref,a,b,c\nyes,pos,1,\nno,neg,,0\nno,,,\nyes,,2,1\n")
    cases = read(
        path, "--reference REF --present yes --inverse-score B --test a --test c --positive pos --positive 1"
    )
    b, a, c = cases.sample.tests
    assert (cases.reference_name, b.name, a.name, c.name, b.higher_is_positive) == (
        "ref",
        "b",
        "a",
        "c",
        False,
    )
    assert (a.codes.tolist(), c.codes.tolist()) == ([0, 1, MISSING], [MISSING, 1, 0])
    assert list(cases.row_numbers) == [2, 3, 5]
    assert "1 row has no result for “b”" in notices(cases)
    assert not a.codes.flags.writeable


def test_classes(tmp_path):
    path = write(tmp_path, "a,b\n10,2\n2.0,1\n1,1\n")
    given_order = read(path, "--reference a --test b --class 10 --class 5 --class 2 --class 1").sample
    assert (given_order.reference.tolist(), given_order.tests[0].codes.tolist()) == ([0, 2, 3], [2, 3, 3])
    assert read(path, "--reference a --test b --ordered").sample.classes == ("1", "2", "10")
    assert "“10”" in refusal(path, "--reference a --test b --class 1 --class 2")
    assert "List the classes" in refusal(write(tmp_path, lines()), "--reference ref --test test --ordered")


def test_counts(tmp_path):
    text = 'ref,test,n\nyes,pos,"1,200"\nno,pos,3.0\nyes,neg,0\nno,neg,7\n'
    cases = read(write(tmp_path, text), USUAL + " --count n")
    assert (table(cases), excluded(cases)) == ((1200, 3, 0, 7), {"a count of 0": 1})
    for bad in ("2.5", "-1", "1.000", "few"):
        assert "row 6" in refusal(write(tmp_path, f"{text}no,neg,{bad}\n"), USUAL + " --count n")
    assert "one cell" in refusal(write(tmp_path, f"{text}no,neg,1000000000\n"), USUAL + " --count n")


def test_a_count_that_may_have_a_decimal_comma_is_asked_about(tmp_path):
    path, options = write(tmp_path, "ref;test;n\nyes;pos;9,000\nno;neg;4\n"), USUAL + " --count n"
    assert "row 2: 9,000 could be a fraction or thousands" in refusal(path, options)
    assert table(read(path, options + " --decimal comma")) == (9, 0, 0, 4)
    assert table(read(path, options + " --decimal point")) == (9000, 0, 0, 4)


def test_a_plain_opposite_is_negative(tmp_path):
    assert table(read(write(tmp_path, lines()), USUAL + " --positive weak")) == TABLE
    path = write(tmp_path, lines(yes="success", no="failure"))
    assert table(read(path, USUAL.replace("yes", "success"))) == TABLE


def test_true_names_1_only_beside_0(tmp_path):
    options = USUAL.replace("yes", "TRUE")
    assert table(read(write(tmp_path, lines(yes="1", no="0")), options)) == TABLE
    assert "no value “TRUE”" in refusal(write(tmp_path, lines(yes="2", no="1")), options)


def test_a_group_is_named_by_its_commonest_spelling(tmp_path):
    text = "ref,test,sex\nyes,pos,f \nno,neg,M\nno,neg,F\nno,neg,F \nno,neg,m\n"
    assert read(write(tmp_path, text), USUAL + " --by sex").sample.groups.names == ("F", "M")


def test_groups_come_in_order_of_first_appearance(tmp_path):
    cases = read(
        write(tmp_path, "ref,test,sex\nyes,pos,M\nno,neg,F\nno,neg,\nno,neg,m\n"), USUAL + " --by sex"
    )
    assert (cases.sample.groups.names, cases.sample.groups.codes.tolist()) == (("M", "F"), [0, 1, MISSING, 0])
    assert "1 row has no value for “sex”" in notices(cases)


def test_patients_who_appear_twice(tmp_path):
    path = write(
        tmp_path, "id,ref,test\nA1,,pos\nA1,yes,pos\na1,no,neg\n,no,neg\n,no,neg\n07,no,neg\n7,no,neg\n"
    )
    assert "1 patient appears more than once" in notices(read(path, USUAL + " --id id"))
    cases = read(path, USUAL + " --id id --one-per-patient")
    assert list(cases.row_numbers) == [3, 5, 6, 7, 8]
    assert "too narrow" not in notices(cases)


@pytest.mark.parametrize(
    ("unverified", "biased"), [("0,,neg\n" * 30, True), ("0,,neg\n0,,pos\n" * 15, False), ("0,,neg\n", False)]
)
def test_verification_bias(tmp_path, unverified, biased):
    assert ("verification bias" in notices(read(write(tmp_path, lines() + unverified)))) is biased


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    rows = "".join(
        f"MRN{n // 2},Ng,{'yes' if n % 3 else 'no'},{'pos' if n % 4 else 'neg'},"
        f"{n / 7 if n else '<0.1'},{'AB'[n % 2]},2\n"
        for n in range(600)
    )
    text = f"Secret title\nid,name,ref,test,marker,site,n\n{rows},,Note: ask Dr Who\n"
    path = write(tmp_path_factory.mktemp("private"), text)
    return read(path, USUAL + " --score marker --by site --count n --id id")


def test_stored_cases_come_back_the_same(stored):
    description, arrays = pack_cases(stored)
    again = unpack_cases(json.loads(json.dumps(description)), arrays)
    for name in ("accounting", "notices", "meanings", "mapping", "source"):
        assert getattr(again, name) == getattr(stored, name)
    assert np.array_equal(again.sample.tests[1].values, stored.sample.tests[1].values)
    assert np.array_equal(again.row_numbers, stored.row_numbers)
    assert table(again) == table(stored) == (600, 300, 200, 100)
    flipped = replace(again.mapping, reference=Categories("ref", ("no",), ("yes",)))
    assert table(make_cases(again.rows, flipped)) == (300, 600, 100, 200)


def test_nothing_private_is_stored(stored):
    description, arrays = pack_cases(stored)
    for secret in ("MRN", "mrn", "Ng", "Secret", "Dr Who", "private"):
        assert secret not in json.dumps(description)
    assert {array.dtype.kind for array in arrays.values()} == {"i", "f"}


def places(node):
    for name in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, name
        yield from places(node[name])


@given(st.sampled_from([None, -1, 10**30, 1.5, True, "", "x", "\ud800", [], [[]], {}]))
def test_a_damaged_description_gives_cases_or_a_message(stored, junk):
    description, arrays = pack_cases(stored)
    for node, name in list(places(description)):
        sound, node[name] = node[name], junk
        try:
            assert notices(unpack_cases(description, arrays)).encode()
        except InputError as error:
            assert "damaged" in str(error)
        node[name] = sound


@pytest.mark.parametrize(
    "damage",
    [
        lambda a: a[1:],
        lambda a: a.astype(str),
        lambda a: a.reshape(2, -1),
        lambda a: a - np.inf if a.dtype.kind == "f" else a - 9,
    ],
)
def test_damaged_arrays_are_refused(stored, damage):
    description, arrays = pack_cases(stored)
    for name, array in arrays.items():
        with pytest.raises(InputError, match="damaged"):
            unpack_cases(description, arrays | {name: damage(array)})


def test_studies_and_the_command_line_do_not_load_pandas():
    code = "import sys, confgui.data.storage, confgui.cli.file_options; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
