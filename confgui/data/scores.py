"""Turning a column of measurements or ratings into numbers."""

import math

import numpy as np
from numpy.typing import NDArray

from confgui.core.limits import Limit
from confgui.data import cues
from confgui.data.coding import Coded, assign, code_levels, gap_remarks, tally
from confgui.data.columns import Column, Rows, Value
from confgui.data.headers import quoted
from confgui.data.mapping import Score
from confgui.data.sample import MISSING, ScoreTest
from confgui.data.source import NeedsChoice
from confgui.data.spelling import Measurement, decimal_marks, key, number_text, read_measurement
from confgui.messages import InputError, Message, listed, msg

_LOWEST, _HIGHEST = 0, 1
_BLANKS = {"", "na"}  # one and the same once a large file has been parsed


def measurement_in(value: Value) -> Measurement | None:
    """A labelled value's code is its number, unless the label says that there is none: 999, “Missing”."""
    if value.code and (cues.is_not_recorded(value.key) or cues.is_undetected(value.key)):
        return None
    return read_measurement(value.code or value.text)


def code_score(rows: Rows, given: Score) -> Coded[ScoreTest]:
    column = rows.column(given.column)
    if given.ratings:
        return _code_ratings(rows, column.as_categories(), given)
    named = assign(column, [(MISSING, given.missing), (_LOWEST, given.lowest), (_HIGHEST, given.highest)])
    for end, texts in ((_LOWEST, given.lowest), (_HIGHEST, given.highest)):
        if set(map(key, texts)) & _BLANKS:
            named |= {i: end for i, value in enumerate(column.values) if value.key in _BLANKS}
    gaps = sorted(i for i, meaning in named.items() if meaning == MISSING)
    parsed = {i: measurement_in(value) for i, value in enumerate(column.values) if i not in named}
    decimal = rows.source.options.decimal
    found = {i: each for i, each in parsed.items() if each and (decimal is None or decimal in each.readings)}
    if words := [i for i in parsed if i not in found]:
        raise NeedsChoice(
            msg(
                "“{column}” has values that are not numbers: {values}. If one is a result, such as “not "
                "detected”, say whether it is below or above every number. Otherwise correct them, say that "
                "they mean “not recorded” or, if they are ratings, put them in order.",
                column=column.name,
                values=tally(rows, column, words),
            ),
            "lowest",
            "highest",
            "missing",
            "rating",
        )
    meanings, notices = gap_remarks(rows, column, gaps)
    if negatives := [i for i in gaps if cues.is_nothing_found(column.values[i].key)]:
        notices.append(
            msg(
                "In “{column}”, {values} was left out as not recorded. If it means that nothing was found, "
                "it is a result, and the figures are biased without it.",
                column=column.name,
                values=tally(rows, column, negatives),
            )
        )
    decimal = decimal or _decimal(rows, column, found, notices)
    lookup = np.full(len(column.values), np.nan)
    limits = set()
    for i, each in found.items():
        # A labelled value's code is a number already, whatever the file's decimal mark.
        lookup[i] = each.reading("." if column.values[i].code else decimal)
        if each.limit:
            limits.add(limit := Limit(each.limit, float(lookup[i])))
            lookup[i] = limit.stand_in
    for end, sign, value in ((_LOWEST, "<", -math.inf), (_HIGHEST, ">", math.inf)):
        if members := sorted(i for i, meaning in named.items() if meaning == end):
            # Not next to the last number, which a cut-off fixed beforehand could lie beyond.
            lookup[members] = value
            labels = [column.values[i].text or "(blank)" for i in members]
            limits.add(limit := Limit(sign, value, labels[0]))
            _remark_on_end(limit, labels, given, meanings, notices)
    values = _without_codes(_spread(column, lookup), given.missing, decimal, column.name, meanings)
    if percentages := [i for i, each in found.items() if each.percent]:
        _check_one_scale(rows, column, values, percentages)
        meanings.append(
            msg("In “{column}”, percentages keep their face value: 12% is 12.", column=column.name)
        )
    if any(each.limit for each in found.values()):
        meanings.append(
            msg(
                "In “{column}”, a result below or above a limit ranks just below or above that limit.",
                column=column.name,
            )
        )
    test = ScoreTest(column.name, values, given.higher_is_positive, tuple(sorted(limits)))
    return Coded(test, (_direction(column.name, given), *meanings), tuple(notices))


def _remark_on_end(
    end: Limit, texts: list[str], given: Score, meanings: list[Message], notices: list[Message]
) -> None:
    said = {"column": given.column, "values": quoted(texts)}
    meanings.append(
        msg("In “{column}”, below every number: {values}.", **said)
        if end.below
        else msg("In “{column}”, above every number: {values}.", **said)
    )
    if end.below != given.higher_is_positive and any(cues.is_nothing_found(key(text)) for text in texts):
        notices.append(
            msg(
                "In “{column}”, {values} counts as the most suspicious result. Check that this is meant.",
                **said,
            )
        )


def _direction(column: str, given: Score) -> Message:
    if given.higher_is_positive:
        return msg("In “{column}”, higher values point to the condition.", column=column)
    return msg("In “{column}”, lower values point to the condition.", column=column)


def _spread(column: Column, lookup: NDArray[np.float64]) -> NDArray[np.float64]:
    if column.numbers is None:
        return lookup[column.codes]
    if np.isnan(lookup).all():
        return column.numbers  # shared, not copied: it can be tens of millions long
    values = column.numbers.copy()
    coded = column.codes >= 0
    values[coded] = lookup[column.codes[coded]]
    return values


def _without_codes(
    values: NDArray[np.float64], missing: tuple[str, ...], decimal: str, column: str, meanings: list[Message]
) -> NDArray[np.float64]:
    """Blank the numbers, such as 999, that stand for “not recorded”."""
    for each in map(read_measurement, missing):
        if each and not each.limit:
            code = each.reading(decimal)
            if (coded := values == code).any():
                values = np.where(coded, np.nan, values)
                meanings.append(
                    msg("In “{column}”, not recorded: {values}.", column=column, values=number_text(code))
                )
    return values


def _decimal(rows: Rows, column: Column, found: dict[int, Measurement], notices: list[Message]) -> str:
    """The column's decimal mark, as its own numbers show it. It matters only to those such as 1,234."""
    typed = {i: each for i, each in found.items() if not column.values[i].code}
    marks = decimal_marks(typed.values())
    doubtful = [i for i, each in typed.items() if each.ambiguous]
    # Numbers that were parsed in bulk have lost their spelling, so any of them may be doubtful.
    bulk = bool(column.decimal and typed and column.numbers is not None and (column.numbers % 1 > 0).any())
    if bulk and column.decimal:
        doubtful += [i for i, each in typed.items() if column.decimal not in each.readings]
        marks.add(column.decimal)
    if len(marks) == 1 or not doubtful:
        mark = min(marks, default=".")
        if grouped := [i for i in doubtful if mark not in column.values[i].text]:
            notices.append(_reading_notice(column, grouped[0], found[grouped[0]].readings[mark]))
        return mark
    written = {mark for mark in ".," for i in doubtful if mark in column.values[i].text}
    if not marks and len(written) == 1:
        small = all(abs(each.readings["."]) < 100 for each in typed.values() if not each.ambiguous)
        if likely := _likely_decimal(rows, min(written), small):
            if written == {","} or rows.source.options.separator == ";":
                notices.append(_reading_notice(column, doubtful[0], found[doubtful[0]].readings[likely]))
            return likely
    raise NeedsChoice(
        msg(
            "In “{column}”, it is unclear whether the comma or the point is the decimal mark: {values}. Set "
            "the decimal mark, or write all the numbers in one way.",
            column=column.name,
            values=tally(rows, column, doubtful[:3]),
        ),
        "decimal",
    )


def _likely_decimal(rows: Rows, written: str, small: bool) -> str | None:
    """For a column of whole numbers and numbers such as 1,286. Beside 950, that may be over a thousand."""
    separator = rows.source.options.separator
    if rows.decimal == ",":
        return "," if written == "," else None
    if separator == ",":
        return "."
    return written if small and (written == "." or separator == ";") else None


def _reading_notice(column: Column, value: int, number: float) -> Message:
    return msg(
        "In “{column}”, {text} was read as {number}. If that is wrong, set the decimal mark.",
        column=column.name,
        text=column.values[value].text,
        number=number_text(number),
    )


def _check_one_scale(rows: Rows, column: Column, values: NDArray[np.float64], percentages: list[int]) -> None:
    bare = np.abs(values[~np.isin(column.codes, percentages) & np.isfinite(values)])
    if len(bare) and 0 < bare.max() <= 1:
        raise InputError(
            msg(
                "“{column}” mixes numbers from 0 to 1 with percentages, such as {values}. Write them all in "
                "one way.",
                column=column.name,
                values=tally(rows, column, percentages[:1]),
            )
        )


def _code_ratings(rows: Rows, column: Column, given: Score) -> Coded[ScoreTest]:
    def refusal(values: Message) -> NeedsChoice:
        return NeedsChoice(
            msg(
                "“{column}” has values that are not among the ratings: {values}. Correct them, give them "
                "their place, or say that they mean “not recorded”.",
                column=column.name,
                values=values,
            ),
            "rating",
            "missing",
        )

    coded = code_levels(rows, column, given.ratings, given.missing, refusal)
    ranks = np.where(coded.result == MISSING, np.nan, coded.result + 1.0)
    scale = msg(
        "In “{column}”, the ratings are numbered: {ratings}.",
        column=column.name,
        ratings=listed(
            msg("{rank} = {name}", rank=rank, name=name) for rank, name in enumerate(given.ratings, 1)
        ),
    )
    test = ScoreTest(column.name, ranks, given.higher_is_positive, ratings=given.ratings)
    return Coded(test, (scale, _direction(column.name, given), *coded.meanings), coded.notices)
