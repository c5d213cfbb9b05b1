"""Every kind of file that confgui reads or writes."""

import zipfile
from functools import partial
from pathlib import Path

from confgui.analyses.evaluation import Evaluation
from confgui.analyses.run import analyse
from confgui.assets import RESOURCES
from confgui.data.cases import make_cases
from confgui.data.mapping import Categories, Mapping
from confgui.data.reading import open_file, read_rows
from confgui.data.source import EXTENSIONS
from confgui.messages import tr
from confgui.report.export import FORMATS, export
from confgui.report.sections.figures import charts
from confgui.selftest.answers import (
    COUNTS,
    SENSITIVITY,
    first_test,
    scores_example,
    sensitivity_in_chinese,
    worked_example,
)
from confgui.selftest.check import Check, expect, expect_within
from confgui.study.file import open_study, save_study
from confgui.study.model import SUFFIX, Study

# What each kind of picture has among its first bytes.
_PICTURES = {"png": "PNG", "tiff": "II*", "svg": "<svg", "pdf": "%PDF"}
# Any other format holds the sensitivity as it is shown. A PDF's text is compressed, so look for its font.
_EVIDENCE = {".pdf": "SourceSans3", ".json": "0.849462", ".csv": "0.849462", ".xlsx": "0.849462"}


def checks(folder: Path) -> list[Check]:
    return [
        *(Check(tr("Reads {ending} files", ending=end), partial(_read, end)) for end in EXTENSIONS),
        *(Check(tr("Writes {ending} reports", ending=end), partial(_write, folder, end)) for end in FORMATS),
        Check(tr("Writes a report in Chinese"), partial(_write_chinese, folder)),
        Check(tr("Saves a study and opens it again"), partial(_save_and_open, folder)),
        *(Check(tr("Draws charts as .{kind}", kind=kind), partial(_draw, kind)) for kind in _PICTURES),
    ]


def _read(ending: str) -> None:
    mapping = Mapping(
        Categories("reference", ("yes",), ("no",)),
        (Categories("test", ("positive",), ("negative",)),),
        count="people",
    )
    rows = read_rows(open_file(RESOURCES / "selftest" / f"counts{ending}"), mapping.columns())
    expect(first_test(Study(make_cases(rows, mapping)))["table"], COUNTS)


def _write(folder: Path, ending: str) -> None:
    path = folder / f"report{ending}"
    export(analyse(worked_example()), path)
    expect_within(_text_in(path), _EVIDENCE.get(ending, SENSITIVITY))


def _write_chinese(folder: Path) -> None:
    results = analyse(worked_example().with_settings(language="zh", title="诊断试验"))
    for ending in (".pdf", ".docx"):
        export(results, folder / f"报告{ending}")
    expect_within(_text_in(folder / "报告.docx"), sensitivity_in_chinese())


def _text_in(path: Path) -> str:
    if not zipfile.is_zipfile(path):
        return path.read_bytes().decode(errors="replace")
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist() if name.endswith(".xml"))


def _save_and_open(folder: Path) -> None:
    path = folder / f"study{SUFFIX}"
    for study in (worked_example(), scores_example()):
        save_study(study, path)
        expect(first_test(open_study(path)), first_test(study))


def _draw(kind: str) -> None:
    from confgui.report.charts.render import picture

    chart = charts(Evaluation(scores_example(), wait=False))[0]
    expect_within(picture(chart, kind)[:400].decode("latin-1"), _PICTURES[kind])
