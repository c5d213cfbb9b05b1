import csv
import hashlib
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confgui.data import columns, datafile, delimited_scan
from confgui.data.columns import Use
from confgui.data.reading import open_file, open_pasted, read_rows
from confgui.messages import InputError
from tests.data.reading_helpers import (
    TABLE,
    USUAL,
    excluded,
    lines,
    notices,
    patients,
    read,
    refusal,
    table,
    write,
)

CODED = "--reference ref --present 1 --test test --positive 1"
ZERO_ONE = {"yes": "1", "no": "0", "pos": "1", "neg": "0"}


def with_line(number, line, text=None):
    rows = (text or lines()).split("\n")
    return "\n".join([*rows[: number - 1], line, *rows[number - 1 :]])


@pytest.mark.parametrize(
    "text",
    [
        *(lines(separator) for separator in (",", ";", "\t", "|", ", ", " ", "   ")),
        lines().replace("\n", "\r\n"),
        lines().replace("\n", "\r"),
        lines().rstrip(),
        "\ufeffsep=;\n" + lines(";"),
        "Audit, ward 3, 2024, spring\nby Dr Ng\n\n" + lines(";"),
        "Exported,2024-01-02\nReference,PCR\n,,\n" + lines(),
        ",Results,\n" + lines(),
        lines().replace("\n", ",\n"),
        lines().replace("\n", ",\n").replace("test,", "test"),
        lines().replace("test", "test,"),
        lines().replace("id", ""),
        lines().replace("\n", "\n\n") + ',,\n , ,\n"","",""\n',
        "".join(f",{line}\n" for line in lines().splitlines()),
        lines().replace("ref,test", '" REF ","Test\n"'),
        lines().replace("\n7,", '\n7" nodule,'),
        lines(yes='="yes"', neg='="neg"'),
        lines("|").replace("\n", "\n---|:---:|----\n", 1),
        lines(pos="ＰＯＳ\u200b", yes=" Yes\xa0"),
    ],
)
def test_ordinary_spellings_give_the_same_table_with_and_without_the_names(tmp_path, text):
    path = write(tmp_path, text)
    cases = read(path)
    assert table(cases) == TABLE
    assert (cases.accounting.read, excluded(cases)) == (100, {})
    assert open_file(path).source.options == cases.source.options


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", "référence résultat malade sain positif négatif"),
        ("gbk", "金标准 检测结果 阳性 阴性 阳性 阴性"),
        ("cp950", "金標準 檢測結果 陽性 陰性 陽性 陰性"),
        ("cp932", "基準 検査結果 あり なし 陽性 陰性"),
        ("cp932", "病理 迅速検査 悪性 良性 陽性 陰性"),
        ("cp950", "病理 超音波 惡性 良性 陽 陰"),
        ("gbk", "诊断 试验 yes no pos neg"),
        ("cp1251", "ПЦР ИФА yes no pos neg"),
        ("cp949", "기준 검사결과 있음 없음 양성 음성"),
        ("cp1251", "эталон тест да нет положительный отрицательный"),
        ("utf-16", "金标准 检测结果 是 否 + -"),
        ("utf-8", "ref test yes no ✅ −"),
        ("utf-16-le", "ref test yes no pos neg"),
    ],
)
@pytest.mark.parametrize("repeats", [1, 5000])
def test_encodings(tmp_path, encoding, words, repeats):
    ref, test, yes, no, pos, neg = words.split()
    text = f"{ref},{test}\r\n" + f"{yes},{pos}\r\n{no},{neg}\r\n{no},{pos}\r\n" * repeats
    options = f"--reference {ref} --present {yes} --test {test} --positive {pos} --negative={neg}"
    assert table(read(write(tmp_path, text.encode(encoding)), options)) == (repeats, repeats, 0, repeats)


def test_the_first_accent_may_come_late(tmp_path):
    text = "ref,test\n" + "no,neg\n" * 20000 + "yes,résultat très élevé\n" * 3
    cases = read(
        write(tmp_path, text.encode("cp1252")), USUAL + " --positive 'résultat très élevé' --negative neg"
    )
    assert table(cases) == (3, 0, 0, 20000)


@given(
    rows=st.lists(
        st.tuples(st.booleans(), st.booleans(), st.text('ab ,;|\t"\né', max_size=8), st.booleans()),
        max_size=40,
    ),
    order=st.permutations(range(3)),
    separator=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    spell=st.sampled_from([str, str.upper, " {} ".format]),
    titles=st.integers(0, 2),
    block=st.sampled_from([30, 200, 1 << 20]),
)
def test_any_written_table_reads_back_with_its_row_numbers(
    tmp_path_factory, rows, order, separator, ending, quoting, encoding, spell, titles, block
):
    rows = [(True, True, "", False), (False, False, "", False), *rows]
    written, numbers = [["A title"]] * titles + [[("ref", "test", "note")[i] for i in order]], []
    for present, positive, note, gap in rows:
        cells = (spell("yes" if present else "no"), "pos" if positive else spell("neg"), note)
        written += [[]] * gap + [[cells[i] for i in order]]
        numbers.append(len(written))
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(written)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited_scan, "BLOCK_CHARACTERS", block)
        cases = read(write(tmp_path_factory.mktemp("any"), text.getvalue().encode(encoding)))
    assert list(cases.row_numbers) == numbers
    assert (cases.sample.reference == 0).tolist() == [row[0] for row in rows]
    assert (cases.sample.tests[0].codes == 0).tolist() == [row[1] for row in rows]


@given(st.lists(st.sampled_from(["yes", "no", "pos", "1", *',,,\n\n" ;\r\0']), max_size=40).map("".join))
def test_any_damage_gives_cases_or_a_message(tmp_path_factory, damage):
    try:
        cases = read(write(tmp_path_factory.mktemp("damage"), lines() + damage))
    except InputError as error:
        assert "row" in str(error)
    else:
        assert list(cases.row_numbers[:100]) == list(range(2, 102))


@pytest.mark.parametrize(
    ("ending", "left_out"),
    [
        ("Total,10,39\n", {"totals": 1}),
        (",10,39\n", {"totals": 1}),
        ("合计,1,1\n", {"totals": 1}),
        (",100,100\n", {"totals": 1}),
        ("Sensitivity,0.9,\nSpecificity,0.67,\n", {"totals": 2}),
        ("(100 rows)\nPrinted by,admin\n", {"note below the table": 2}),
        ("101,1,#WAARDE!\n102,1,#¿NOMBRE?\n103,1,#N/B\n", {"no test result": 3}),
        ("\nSum,10,39\nMean,0.1,0.39\nMax,1,1\n", {"totals": 3}),
        (
            "Total,10,39\n\n* confirmed by PCR\nSource: lab, ward 3, 2024, spring\n",
            {"totals": 1, "note below the table": 2},
        ),
        ("id,ref,test\n", {"repeated header": 1}),
        ("101,,\n102,1,\n103,NA,1\n104,1,#N/A\n", {"no reference result": 2, "no test result": 2}),
    ],
)
def test_rows_that_are_not_patients_are_counted(tmp_path, ending, left_out):
    cases = read(write(tmp_path, lines(**ZERO_ONE) + ending), CODED)
    assert (table(cases), excluded(cases)) == (TABLE, left_out)


def test_totals_above_and_among_the_patients(tmp_path):
    text = lines(**ZERO_ONE).replace("\n1,", "\nTotal,10,39\n1,").replace("\n5,", "\nSubtotal,1,1\n5,")
    cases = read(write(tmp_path, text), CODED)
    assert (table(cases), excluded(cases)) == (TABLE, {"totals": 2})
    text = "ward,ref,test\nA,1,1\nA,0,0\nA Total,1,1\nB,0,1\nB,0,0\nB Total,0,1\nGrand Total,1,2\n"
    cases = read(write(tmp_path, text), CODED)
    assert (table(cases), excluded(cases)) == ((1, 1, 0, 2), {"totals": 3})
    rare = "ward,ref,test\nA,1,1\n" + "B,0,0\n" * 5 + "Total,1,1\n"
    assert table(read(write(tmp_path, rare), CODED)) == (1, 0, 0, 5)


def test_a_mean_is_not_a_patient_and_a_last_patient_is_not_a_sum(tmp_path):
    text = "ref,marker\nno,1\nno,2\nno,3\nno,4\nyes,10\nMean,4\n"
    cases = read(write(tmp_path, text), "--reference ref --present yes --score marker")
    assert (cases.sample.tests[0].values.tolist(), excluded(cases)) == ([1, 2, 3, 4, 10], {"totals": 1})


def test_a_refusal_says_which_code_page_was_used(tmp_path):
    path = write(tmp_path, lines(yes="да", no="нет").encode("cp1251"))
    assert "read as cp1252" in refusal(path, USUAL.replace("yes", "да") + " --encoding cp1252")


@pytest.mark.parametrize("units", ["(no.),(PCR),(strip)", "-,-,mg/L"])
def test_a_row_of_units_is_left_out(tmp_path, units):
    path = write(tmp_path, with_line(2, units))
    assert excluded(read(path)) == {"units": 1}
    assert open_file(path).source.options.header_row == 1


def test_total_can_be_a_real_value(tmp_path):
    text = "surgery,ref,test\n" + "partial,no,neg\ntotal,yes,pos\n" * 3
    assert table(read(write(tmp_path, text))) == (3, 0, 0, 3)
    assert table(
        read(write(tmp_path, text), USUAL.replace("ref --present yes", "surgery --present total"))
    ) == (3, 0, 0, 3)


def test_the_margins_of_a_tally_are_not_counted_twice(tmp_path):
    text = "site,ref,test,n\nA,yes,pos,4\nA,no,neg,5\nB,yes,pos,1\nB,no,neg,2\nAll,yes,pos,5\nAll,no,neg,7\n"
    cases = read(write(tmp_path, text), USUAL + " --count n")
    assert (table(cases), excluded(cases)) == ((5, 0, 0, 7), {"totals": 2})


def test_a_short_row_is_named(tmp_path):
    cases = read(write(tmp_path, with_line(5, "200,yes")))
    assert excluded(cases) == {"no test result": 1}
    assert "Row 5 has fewer cells" in notices(cases)


def test_a_note_with_separators_and_line_breaks_is_one_cell(tmp_path):
    text = 'ref,test,note\nyes,pos,"cough\nfever, chills, rash"\nno,neg,\n'
    assert list(read(write(tmp_path, text)).row_numbers) == [2, 3]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (with_line(7, "Ng, A,yes,pos"), "row 7 has 4 cells"),
        (with_line(7, "Ng, A,yes,pos", lines().replace("test", "test,")), "row 7 has 4 cells"),
        (
            with_line(7, "Ng, A,yes,pos,", lines().replace("\n", ",\n").replace("test,", "test,note")),
            "row 7 has 5",
        ),
        (with_line(2, '"a\nb",no,neg', with_line(7, "x,no,neg,y")), "row 8 (line 9 in a text editor)"),
        (with_line(5, '"4,yes,pos'), '(") in row 5 is left open'),
        (with_line(5, '"4,yes,pos', with_line(9, '"Ng",no,neg')), '(") in row 5 is left open'),
        (with_line(5, '",yes,pos', with_line(9, '",no,neg')), '(") in row 5 is left open'),
        (lines().replace("id", "Test"), "more than one column named “test”"),
        (lines().replace("ref", "pcr"), "Its columns are “id”, “pcr”, “test”"),
        ("id,ref,test\n", "no rows"),
        ("", "is empty"),
        ("\n\n", "is empty"),
        ("<html><table>", "not a table"),
        (bytes(range(256)) * 9, "not a table"),
    ],
)
def test_refusals_name_the_cause(tmp_path, text, expected):
    assert expected in refusal(write(tmp_path, text))


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ("--encoding klingon", "encoding “klingon”"),
        ("--encoding utf-16", "encoding “utf-16”"),
        ("--separator ab", "cannot separate"),
        ("--header-row 900", "Row 900 cannot be the header"),
        ("--header-row -1", "row's number"),
        ("--by TEST", "chosen twice"),
    ],
)
def test_bad_options(tmp_path, option, expected):
    assert expected in refusal(write(tmp_path, lines()), f"{USUAL} {option}")


def test_files_that_cannot_be_opened(tmp_path):
    assert "absent.csv was not found" in refusal(tmp_path / "absent.csv")
    assert "could not be read" in refusal(tmp_path)


def test_a_file_that_changes_after_opening_is_not_read(tmp_path):
    file = open_file(write(tmp_path, lines()))
    write(tmp_path, lines() + "101,no,neg\n")
    with pytest.raises(InputError, match="has changed"):
        read_rows(file, [("ref", Use.CATEGORIES)])


def test_the_source_is_a_name_and_a_hash(tmp_path):
    source = read(write(tmp_path, lines())).source
    assert (source.name, source.sha256) == ("data.csv", hashlib.sha256(lines().encode()).hexdigest())


def test_rows_without_a_header_keep_their_first_row():
    file = open_pasted("".join(f"{ref}\t{test}\n" for ref, test in patients()))
    assert file.names == ("Column A", "Column B")
    assert len(read_rows(file, [("column a", Use.CATEGORIES)]).numbers) == 100


def test_limits(tmp_path, monkeypatch):
    many = "ref,test\n" + "".join(f"yes,P{n}\n" for n in range(columns.MAX_VALUES + 1))
    assert "more than 1,000 different values" in refusal(write(tmp_path, many))
    monkeypatch.setattr(datafile, "MAX_ROWS", 99)
    assert "more than 99 rows" in refusal(write(tmp_path, lines()))
