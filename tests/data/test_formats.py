import datetime
import zipfile

import openpyxl
import pandas as pd
import pyreadstat
import pytest

from confgui.assets import RESOURCES
from confgui.data import workbooks
from tests.data.reading_helpers import (
    SCORE,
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

ROWS = [("ref", "test"), *patients()]


def workbook(folder, merge="", **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cells in merge.split():
        sheet.merge_cells(cells)
    book.save(folder / "data.xlsx")
    return folder / "data.xlsx"


def test_the_sheet_with_the_columns_is_found(tmp_path):
    rows = [(), (None, "Audit"), (), *((None, *row) for row in ROWS)]
    cases = read(workbook(tmp_path, Notes=[("ward", "3")] * 200, Empty=[], Data=rows))
    assert table(cases) == TABLE
    assert (cases.source.options.sheet, cases.row_numbers[0]) == ("Data", 5)


def test_two_fitting_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path, First=ROWS[:30], Second=ROWS)
    assert "“First”, “Second”" in refusal(path)
    assert "“First”, “Second”" in refusal(path, USUAL + " --sheet Third")
    assert table(read(path, USUAL + " --sheet second")) == TABLE


def test_cell_types_and_errors(tmp_path):
    rows = [("ref", "test"), (True, 1), ("true", "1.0"), (False, 0), (True, "#N/A"), (False, "#DIV/0!")]
    cases = read(workbook(tmp_path, Data=rows), "--reference ref --present TRUE --test test --positive 1")
    assert (table(cases), excluded(cases)) == ((2, 0, 0, 1), {"no test result": 2})
    assert "“#N/A” (once, in row 5)" in notices(cases)


def test_numbers_in_cells_are_what_the_spreadsheet_shows(tmp_path):
    rows = [("ref", "marker"), ("yes", 0.1 + 0.2), ("no", 1.234), ("no", "2,5")]
    assert read(workbook(tmp_path, Data=rows), SCORE).sample.tests[0].values.tolist() == [0.3, 1.234, 2.5]
    dated = workbook(tmp_path, Data=[*rows, ("no", datetime.date(2024, 5, 1))])
    assert "“2024-05-01” (once, in row 5)" in refusal(dated, SCORE)


def test_a_cell_merged_down_applies_to_each_row(tmp_path):
    rows = [("ref", "test"), ("yes", "pos"), (None, "neg"), ("no", "neg"), (None, "pos")]
    cases = read(workbook(tmp_path, "A2:A3", Data=rows))
    assert (table(cases), excluded(cases)) == ((1, 0, 1, 1), {"no reference result": 1})


def test_a_patient_two_rows_tall_counts_once(tmp_path):
    rows = [("ref", "test"), ("yes", "pos"), (), ("no", "neg"), (), ("no", "pos")]
    cases = read(workbook(tmp_path, "A2:A3 B2:B3 A4:A5 B4:B5", Data=rows))
    assert (table(cases), excluded(cases), list(cases.row_numbers)) == ((1, 1, 0, 1), {}, [2, 4, 6])


@pytest.mark.parametrize(("ids", "expected"), [("C2:C3", (1, 0, 0, 1)), ("", (2, 0, 0, 1))])
def test_only_the_id_says_whether_merged_results_are_one_patients(tmp_path, ids, expected):
    rows = [
        ("ref", "test", "id", "drug"),
        ("yes", "pos", 1, "a"),
        (None, None, 2, "b"),
        ("no", "neg", 3, "a"),
    ]
    path = workbook(tmp_path, f"A2:A3 B2:B3 {ids}", Data=rows)
    assert "row 3 shares merged results" in refusal(path)
    assert "row 3 shares merged results" in refusal(path, USUAL + " --by drug")
    assert table(read(path, USUAL + " --id id")) == expected


def test_a_blank_id_does_not_make_merged_results_another_patient(tmp_path):
    rows = [
        ("ref", "test", "id", "drug"),
        ("yes", "pos", 1, "a"),
        (None, None, None, "b"),
        ("no", "neg", 3, "a"),
    ]
    assert "row 3 shares" in refusal(workbook(tmp_path, "A2:A3 B2:B3", Data=rows), USUAL + " --id id")


def test_spss_asks_about_a_number_labelled_not_detected(tmp_path):
    frame = pd.DataFrame({"ref": ["yes", "no", "no"], "marker": [20.5, 38.5, 0]})
    pyreadstat.write_sav(frame, tmp_path / "a.sav", variable_value_labels={"marker": {0: "Not detected"}})
    assert "--highest" in refusal(tmp_path / "a.sav", SCORE)


def test_a_header_two_rows_tall(tmp_path):
    rows = [("ref", "test", "Laboratory"), (None, None, "first", "second"), *patients()]
    assert table(read(workbook(tmp_path, "A1:A2 B1:B2 C1:D1", Data=rows))) == TABLE


def test_damaged_and_oversized_workbooks(tmp_path, monkeypatch):
    path = workbook(tmp_path, Data=ROWS)
    assert "cut.xlsx is damaged" in refusal(write(tmp_path, path.read_bytes()[:900], "cut.xlsx"))
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 5000)
    assert "unpacks to more" in refusal(path)


def test_text_named_as_a_workbook(tmp_path):
    assert table(read(write(tmp_path, lines("\t"), "export.xls"))) == TABLE


def test_the_old_excel_format(tmp_path):
    path = RESOURCES / "selftest" / "counts.xls"
    options = "--reference reference --present yes --test test --positive positive --count people"
    assert table(read(path, options)) == (79, 16, 14, 91)
    assert "cut.xls is damaged" in refusal(write(tmp_path, path.read_bytes()[:2000], "cut.xls"), options)


def ods_row(*cells):
    return f"<table:table-row>{''.join(cells)}</table:table-row>"


def ods_cell(text, attributes=""):
    opening = f'<table:table-cell office:value-type="string" {attributes}>'
    return f"{opening}<text:p>{text}</text:p></table:table-cell>"


def opendocument(folder, *rows):
    with zipfile.ZipFile(folder / "data.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        sheet = f'<table:table table:name="A">{"".join(rows)}</table:table>'
        archive.writestr("content.xml", f"<office:body>{sheet}</office:body>")
    return folder / "data.ods"


def test_opendocument(tmp_path):
    assert table(read(opendocument(tmp_path, *(ods_row(*map(ods_cell, row)) for row in ROWS)))) == TABLE


def test_merged_cells_in_opendocument(tmp_path):
    margin = '<table:table-cell table:number-columns-repeated="2"/>'
    path = opendocument(
        tmp_path,
        f'<table:table-row table:number-rows-repeated="3">{margin}</table:table-row>',
        ods_row(margin, ods_cell("ref"), ods_cell("test")),
        ods_row(margin, ods_cell("yes", 'table:number-rows-spanned="2"'), ods_cell("pos")),
        ods_row(margin, "<table:covered-table-cell/>", ods_cell("neg")),
        ods_row(margin, ods_cell("no"), ods_cell("neg")),
    )
    assert table(read(path)) == (1, 0, 1, 1)


LABELS = {"ref": {1: "yes", 2: "no"}, "test": {1: "pos", 0: "neg", 9: "not done"}}


@pytest.mark.parametrize("options", [USUAL, "--reference ref --present 1 --test test --positive 1.0"])
def test_spss_by_label_or_code(tmp_path, options):
    frame = pd.DataFrame([*patients(1, 2, 1, 0), (1, 9), (None, 1)], columns=["ref", "test"])
    pyreadstat.write_sav(
        frame, tmp_path / "a.sav", variable_value_labels=LABELS, missing_ranges={"test": [9]}
    )
    cases = read(tmp_path / "a.sav", options)
    assert (table(cases), excluded(cases)) == (TABLE, {"no reference result": 1, "no test result": 1})
    assert cases.row_numbers[0] == 1


def test_spss_scores_use_codes_and_declared_ranges(tmp_path):
    frame = pd.DataFrame({"ref": ["yes", "no", "no", "no"], "marker": [3, 1.234, 998, 1]})
    pyreadstat.write_sav(
        frame,
        tmp_path / "a.sav",
        variable_value_labels={"marker": {3: "severe"}},
        missing_ranges={"marker": [{"lo": 990, "hi": 999}]},
    )
    assert read(tmp_path / "a.sav", SCORE).sample.tests[0].values.tolist() == [3, 1.234, 1]


def test_stata_labels_and_lettered_missing_values(tmp_path):
    frame = pd.DataFrame([*patients(1, 2, 1, 0), (1, "a")], columns=["ref", "test"])
    pyreadstat.write_dta(
        frame, tmp_path / "a.dta", variable_value_labels=LABELS, missing_user_values={"test": ["a"]}
    )
    cases = read(tmp_path / "a.dta")
    assert (table(cases), excluded(cases)) == (TABLE, {"no test result": 1})


def test_stata_short_floats_equal_what_was_typed(tmp_path):
    frame = pd.DataFrame({"ref": ["yes", "no"], "marker": pd.array([0.1, 2.7], "float32")})
    frame.astype({"marker": "float32"}).to_stata(tmp_path / "a.dta", write_index=False)
    assert read(tmp_path / "a.dta", SCORE).sample.tests[0].values.tolist() == [0.1, 2.7]


@pytest.mark.parametrize("name", ["a.sav", "a.dta"])
def test_damaged_statistics_files(tmp_path, name):
    assert f"{name} is damaged" in refusal(write(tmp_path, "nothing of the kind", name))
