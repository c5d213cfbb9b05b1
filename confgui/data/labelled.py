"""SPSS and Stata files, whose values can carry labels and be declared missing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, BinaryIO

import numpy as np

from confgui.data.columns import NUMBER, Column, ColumnBuilder, Use, Value
from confgui.data.datafile import HEAD_ROWS, DataFile, Progress, Request, Scan, check_length
from confgui.data.headers import column_names
from confgui.data.source import ReadOptions, Source
from confgui.data.spelling import number_text, tidy
from confgui.messages import InputError, msg

_Reader = Callable[..., tuple[dict[str, Any], Any]]


def open_labelled(opener: Callable[[], BinaryIO], source: Source, *, stata: bool) -> DataFile:
    read = partial(_read, opener, source.name, stata)
    data, meta = read(row_limit=HEAD_ROWS)
    check_length(source.name, meta.number_rows or 0)
    variables = list(data)
    columns = [[_value(cell, name, meta, stata).text for cell in data[name]] for name in variables]
    head = list(zip(*columns, strict=True))
    return DataFile(
        replace(source, options=ReadOptions(decimal=source.options.decimal)),
        head,
        len(head) < HEAD_ROWS,
        column_names([variables], 1),
        partial(_scan, read, variables, stata),
    )


def _read(opener: Callable[[], BinaryIO], name: str, stata: bool, **part: Any) -> tuple[dict[str, Any], Any]:
    import pandas  # noqa: F401  # waits for the thread that loads it, lest pyreadstat find it half made
    import pyreadstat

    read: Any = pyreadstat.read_dta if stata else pyreadstat.read_sav
    try:
        with opener() as stream:
            data, meta = read(stream, user_missing=True, output_format="dict", **part)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError) as error:
        raise InputError(
            msg("{name} is damaged, or is not an SPSS or Stata file. Save it again, or as CSV.", name=name)
        ) from error
    return data, meta


def _value(cell: Any, variable: str, meta: Any, stata: bool) -> Value:
    if cell is None or cell != cell:
        return Value("")
    code = number_text(cell) if isinstance(cell, float) else tidy(str(cell))
    missing = any(
        isinstance(cell, str if isinstance(span["lo"], str) else int | float)
        and span["lo"] <= cell <= span["hi"]
        for span in meta.missing_ranges.get(variable, ())
    )
    if stata and cell in meta.missing_user_values.get(variable, ()):
        code, missing = f".{code}", True
    label = tidy(meta.variable_value_labels.get(variable, {}).get(cell, ""))
    return Value(label, code, missing) if label else Value(code, None, missing)


def _scan(
    read: _Reader, variables: list[str], stata: bool, requests: Sequence[Request], progress: Progress
) -> Scan:
    data, meta = read(usecols=[variables[request.index] for request in requests])
    columns: list[Column] = []
    for request in requests:
        progress(len(columns) / len(requests))
        variable = variables[request.index]
        columns.append(_column(request, data.pop(variable), variable, meta, stata))
    return Scan(np.arange(1, len(columns[0].codes) + 1, dtype=np.int32), tuple(columns))


def _column(request: Request, cells: Sequence[Any], variable: str, meta: Any, stata: bool) -> Column:
    labels = meta.variable_value_labels.get(variable, {})
    spans = [span for span in meta.missing_ranges.get(variable, ()) if not isinstance(span["lo"], str)]
    # Stata keeps most measurements in 4 bytes, where 0.1 is 0.10000000149 and would pass a cut-off of >0.1.
    single = meta.readstat_variable_types.get(variable) == "float"
    places: dict[Any, int] = {}
    codes = np.full(len(cells), NUMBER, np.int32)
    numbers = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        numeric = isinstance(cell, int | float)
        if numeric and single:
            cell = float(str(np.float32(cell)))
        if (
            request.use is Use.NUMBERS
            and numeric
            and abs(cell) < np.inf
            and cell not in labels
            and not any(span["lo"] <= cell <= span["hi"] for span in spans)
        ):
            numbers[row] = cell
        else:
            codes[row] = places.setdefault(cell if cell == cell else None, len(places))
    builder = ColumnBuilder(request.name, request.use)
    values = [_value(cell, variable, meta, stata) for cell in places]
    builder.add(values, codes, numbers if request.use is Use.NUMBERS else None)
    return builder.finish()
