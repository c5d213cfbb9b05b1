"""Cases as plain data and arrays, for a study file. Only inputs are stored: the rest is worked out again."""

import re
from dataclasses import asdict
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from confgui.data.cases import Cases, make_cases
from confgui.data.columns import MAX_ROWS, NUMBER, Column, Irregular, Irregularity, Rows, Value, listed_rows
from confgui.data.mapping import Categories, Mapping, Score
from confgui.data.source import ReadOptions, Source
from confgui.messages import InputError, msg

T = TypeVar("T")
Arrays = dict[str, NDArray[Any]]


def pack_cases(cases: Cases) -> tuple[dict[str, Any], Arrays]:
    rows, mapping = cases.rows, cases.mapping
    arrays: Arrays = {"rows": listed_rows(rows.numbers)}
    for index, column in enumerate(rows.columns):
        arrays[f"codes{index}"] = column.codes
        if column.numbers is not None:
            arrays[f"numbers{index}"] = column.numbers
    description = {
        "source": asdict(rows.source),
        "mapping": _with_lists(asdict(mapping)),
        "columns": [
            {
                "name": column.name,
                "values": [[value.text, value.code, value.declared_missing] for value in column.values],
                "numbers": column.numbers is not None,
                "decimal": column.decimal,
            }
            for column in rows.columns
        ],
        "decimal": rows.decimal,
        "irregular_rows": [
            {"kind": each.kind.value, "count": each.count, "first_row": each.first_row}
            for each in rows.irregularities
        ],
    }
    return description, arrays


def _with_lists(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _with_lists(value) for name, value in data.items()}
    return [_with_lists(each) for each in data] if isinstance(data, tuple) else data


def unpack_cases(description: Any, arrays: Arrays) -> Cases:
    try:
        numbers = _array(arrays["rows"], "i", None)
        _require(0 < len(numbers) <= MAX_ROWS and numbers[0] > 0 and numbers[-1] < 2**31)
        _require((numbers[1:] > numbers[:-1]).all())
        mapping = _mapping(description["mapping"])
        columns = tuple(
            _column(stored, arrays, index, len(numbers), mapping.patient)
            for index, stored in enumerate(_checked(description["columns"], list))
        )
        names = [column.name for column in columns]
        _require(names == [name for name, _ in mapping.columns()] and len(set(names)) == len(names))
        irregularities = tuple(
            Irregularity(Irregular(each["kind"]), _positive(each["count"]), _positive(each["first_row"]))
            for each in _checked(description["irregular_rows"], list)
        )
        source = _source(description["source"])
        decimal = _decimal(description["decimal"])
        rows = Rows(source, numbers.astype(np.int32, copy=False), columns, irregularities, decimal=decimal)
        return make_cases(rows, mapping)
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            msg("The patient rows in this study are damaged. Open a backup, or import the data again.")
        ) from error


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _checked(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind) or type(value) is not kind:
        raise TypeError
    if isinstance(value, str):
        value.encode()  # JSON can spell half a character, which nothing could print
    return value


def _optional(value: object, kind: type[T]) -> T | None:
    return None if value is None else _checked(value, kind)


def _positive(value: object) -> int:
    _require(0 < _checked(value, int) < 2**31)
    return _checked(value, int)


def _texts(value: object) -> tuple[str, ...]:
    return tuple(_checked(each, str) for each in _checked(value, list))


def _decimal(value: object) -> str | None:
    _require(value in (None, ".", ","))
    return _optional(value, str)


def _array(array: NDArray[Any], kind: str, length: int | None) -> NDArray[Any]:
    _require(
        _checked(array, np.ndarray).ndim == 1 and array.dtype.kind == kind and length in (None, len(array))
    )
    return array


def _source(stored: Any) -> Source:
    options = stored["options"]
    _require(re.fullmatch(r"[0-9a-f]{64}", stored["sha256"]) and "/" not in _checked(stored["name"], str))
    header_row = _optional(options["header_row"], int)
    _require(header_row is None or 0 <= header_row < 2**31)
    return Source(
        stored["name"],
        stored["sha256"],
        ReadOptions(
            _optional(options["sheet"], str),
            header_row,
            _optional(options["encoding"], str),
            _optional(options["separator"], str),
            _decimal(options["decimal"]),
        ),
    )


def _categories(stored: Any) -> Categories:
    meanings = (_texts(stored[name]) for name in ("positive", "negative", "indeterminate", "missing"))
    return Categories(_checked(stored["column"], str), *meanings)


def _score(stored: Any) -> Score:
    return Score(
        _checked(stored["column"], str),
        _checked(stored["higher_is_positive"], bool),
        _texts(stored["ratings"]),
        _texts(stored["missing"]),
        _texts(stored.get("lowest", [])),
        _texts(stored.get("highest", [])),
    )


def _mapping(stored: Any) -> Mapping:
    tests = _checked(stored["tests"], list)
    return Mapping(
        _categories(stored["reference"]),
        tuple(_score(test) if "higher_is_positive" in test else _categories(test) for test in tests),
        _texts(stored["classes"]),
        _checked(stored["ordered"], bool),
        _texts(stored["missing"]),
        _optional(stored["count"], str),
        _optional(stored["group"], str),
        _optional(stored["patient"], str),
        _checked(stored["one_per_patient"], bool),
    )


def _column(stored: Any, arrays: Arrays, index: int, length: int, patient: str | None) -> Column:
    name = _checked(stored["name"], str)
    values = tuple(
        Value(_checked(text, str), _optional(code, str), _checked(missing, bool))
        for text, code, missing in _checked(stored["values"], list)
    )
    codes = _array(arrays[f"codes{index}"], "i", length)
    numbers = None
    if _checked(stored["numbers"], bool):
        numbers = _array(arrays[f"numbers{index}"], "f", length).astype(np.float64, copy=False)
        _require(np.array_equal(np.isfinite(numbers), codes == NUMBER) and not np.isinf(numbers).any())
    if name == patient:
        _require(not values and codes.min() >= -1)
    else:
        _require(codes.min() >= (0 if numbers is None else NUMBER) and codes.max() < len(values))
    return Column(name, values, codes, numbers, _decimal(stored["decimal"]))
