"""The layout of R's `caret::confusionMatrix(mode = "everything")`. An undefined result is NA."""

from collections.abc import Iterator, Sequence

from confgui.analyses.evaluation import Evaluation
from confgui.analyses.results import TestResults
from confgui.analyses.run import Results
from confgui.core.measure import Findings
from confgui.messages import InputError, msg
from confgui.report import r_numbers
from confgui.report.notices import notices
from confgui.report.numbers import setting
from confgui.report.remarks import accounting_words, usable_rule
from confgui.report.writers.cells import one_line
from confgui.report.writers.layout import shown_width

_CONSOLE_WIDTH = 80
_BY_CLASS = {
    "Sensitivity": "sensitivity",
    "Specificity": "specificity",
    "Pos Pred Value": "ppv",
    "Neg Pred Value": "npv",
    "Precision": "ppv",
    "Recall": "sensitivity",
    "F1": "f1",
    "Prevalence": "prevalence",
    "Detection Rate": "detection_rate",
    "Detection Prevalence": "detection_prevalence",
    "Balanced Accuracy": "balanced_accuracy",
}


def caret_text(results: Results) -> str:
    if not isinstance(results, Evaluation) or results.settings.comparator:
        raise InputError(msg("R's layout needs a table against a reference standard. Choose another format."))
    lines, remarks = [], notices(results)
    for test in results.tests:
        if len(results.tests) > 1:
            lines.append(f"# {one_line(test.name)}")
        if test.score:
            lines.append(f"# {usable_rule(test.score, test.table, results.settings)}")
        lines += _layout(test, results.settings.confidence.level)
    if results.cases:
        remarks.insert(0, accounting_words(results.cases.accounting))
    return "\n".join([*lines, *(f"# {one_line(text)}" for text in remarks)]) + "\n"


def _value(findings: Findings, key: str) -> float | None:
    value = findings.estimate(key).value
    return None if value is None else float(value)


def _right(text: str, width: int) -> str:
    return " " * (width - shown_width(text)) + text


def _layout(test: TestResults, level: float) -> Iterator[str]:
    names = [one_line(one.name) for one in test.classes] or ["Positive", "Negative"]
    yield from ("Confusion Matrix and Statistics", "")
    stub = max(len("Prediction"), *(shown_width(name) + 2 for name in names))
    indent = " " * max(2, (stub - max(map(shown_width, names))) if stub == len("Prediction") else 2)
    labels = ["Prediction", *(indent + name for name in names)]
    digits = len(str(max(map(max, test.matrix))))
    counts = [[name, *(f"{row[j]:{digits}}" for row in test.matrix)] for j, name in enumerate(names)]
    yield from _printed(labels, counts, above=" " * stub + "Reference")

    overall = _overall(test.findings, level)
    if test.classes:
        yield from ("", "Overall Statistics", *_pairs(overall), "", "Statistics by Class:", "")
        figures = ([_value(one.findings, key) for key in _BY_CLASS.values()] for one in test.classes)
        columns = [
            [f"Class: {name}", *r_numbers.column(values)] for name, values in zip(names, figures, strict=True)
        ]
        yield from _printed(["", *_BY_CLASS], columns)
    else:
        values = r_numbers.column([_value(test.findings, key) for key in _BY_CLASS.values()])
        by_class = zip(_BY_CLASS, (_right(text, max(map(len, values))) for text in values), strict=True)
        yield from _pairs([*overall, ("", ""), *by_class, ("", ""), ("'Positive' Class", names[0]), ("", "")])


def _overall(findings: Findings, level: float) -> list[tuple[str, str]]:
    limits = ", ".join(map(r_numbers.rounded, findings.estimate("accuracy").interval or (None, None)))
    accuracy_p, mcnemar_p = r_numbers.p_values(
        [findings.significance(key).p for key in ("accuracy_test", "mcnemar")]
    )
    return [
        ("Accuracy", r_numbers.rounded(_value(findings, "accuracy"))),
        (f"{setting(level)} CI", f"({limits})"),
        ("No Information Rate", r_numbers.rounded(_value(findings, "no_information_rate"))),
        ("P-Value [Acc > NIR]", accuracy_p),
        ("", ""),
        ("Kappa", r_numbers.rounded(_value(findings, "kappa"))),
        ("", ""),
        ("Mcnemar's Test P-Value", mcnemar_p),
    ]


def _pairs(pairs: Sequence[tuple[str, str]]) -> list[str]:
    width = max(len(name) for name, _ in pairs) + 1
    return ["", *(f"{_right(name, width)} : {text}" if name else "" for name, text in pairs)]


def _printed(labels: list[str], columns: list[list[str]], above: str = "") -> Iterator[str]:
    """A matrix as R prints one: columns set to the right, continued below where the console ends."""
    stub = max(map(shown_width, labels))
    blocks: list[list[str]] = []
    for column in columns:
        width = max(map(shown_width, column)) + 1
        if not blocks or shown_width(blocks[-1][0]) + width > _CONSOLE_WIDTH:
            blocks.append([label + " " * (stub - shown_width(label)) for label in labels])
        blocks[-1] = [line + _right(cell, width) for line, cell in zip(blocks[-1], column, strict=True)]
    for block in blocks:
        yield from [above, *block] if above else block
