"""The options of `confgui analyse` that say how to read a file."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from confgui.data.source import NeedsChoice, ReadOptions
from confgui.messages import InputError, listed, msg, tr

if TYPE_CHECKING:
    from confgui.data.cases import Cases
    from confgui.data.mapping import Mapping

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "bar": "|", "space": " "}
_DECIMALS = {"point": ".", ".": ".", "comma": ",", ",": ","}


def add_file_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help=tr("CSV, text, xlsx, xls, ods, SPSS or Stata")
    )

    columns = parser.add_argument_group(tr("columns"))
    columns.add_argument("--reference", metavar="COLUMN", required=True, help=tr("the reference standard"))
    # One list, so that the tests keep the order in which they were given.
    for kind, meaning in (
        ("test", tr("a test whose results are categories (may be repeated, as may the next two)")),
        ("score", tr("a measurement, where higher values point to the condition")),
        ("inverse-score", tr("a measurement, where lower values point to the condition")),
    ):
        columns.add_argument(
            f"--{kind}",
            dest="tests",
            action="append",
            default=[],
            type=lambda column, kind=kind: (kind, column),  # type: ignore[misc]
            metavar="COLUMN",
            help=meaning,
        )
    columns.add_argument("--count", metavar="COLUMN", help=tr("how many people each row stands for"))
    columns.add_argument("--by", metavar="COLUMN", help=tr("subgroups"))
    columns.add_argument(
        "--id", metavar="COLUMN", help=tr("patient IDs, to find repeats; they are never saved")
    )
    columns.add_argument(
        "--one-per-patient", action="store_true", help=tr("use each patient's first usable row")
    )

    values = parser.add_argument_group(tr("what the values mean (each may be repeated)"))
    for option, name, meaning in (
        ("--present", "present", tr("in the reference: the condition is present")),
        ("--absent", "absent", tr("in the reference: it is absent (default: the one value left over)")),
        ("--positive", "positive", tr("in a test: a positive result")),
        ("--negative", "negative", tr("in a test: a negative result (default: the one value left over)")),
        ("--indeterminate", "indeterminate", tr("in a test: an invalid or equivocal result")),
        ("--missing", "missing", tr("not recorded, as an empty cell and NA are")),
        ("--lowest", "lowest", tr("in a measurement: a word for a result below every number")),
        ("--highest", "highest", tr("in a measurement: a word for a result above every number")),
        ("--class", "classes", tr("a class, in order, in place of --present and --positive")),
        ("--rating", "ratings", tr("in a score given in words: each rating, from lowest to highest")),
    ):
        values.add_argument(option, dest=name, action="append", default=[], metavar="VALUE", help=meaning)
    values.add_argument("--ordered", action="store_true", help=tr("the classes are grades on a scale"))

    reading = parser.add_argument_group(tr("reading the file (detected unless given)"))
    reading.add_argument("--sheet", metavar="NAME", help=tr("a workbook's sheet"))
    reading.add_argument(
        "--header-row", metavar="N", type=int, help=tr("the row that names the columns, or 0 if none does")
    )
    reading.add_argument("--encoding", metavar="NAME", help=tr("such as utf-8, cp1252, gbk or cp932"))
    reading.add_argument(
        "--separator", metavar="NAME", help=tr("comma, semicolon, tab, bar, space or a character")
    )
    reading.add_argument("--decimal", metavar="MARK", choices=_DECIMALS, help=tr("point or comma"))


def read_cases(args: argparse.Namespace, *, saving: bool = True) -> "Cases":
    from confgui.data.cases import make_cases
    from confgui.data.reading import open_file, read_rows

    if args.header_row is not None and args.header_row < 0:
        raise InputError(msg("--header-row is a row's number, or 0 if the columns have no names."))
    separator = args.separator and _SEPARATORS.get(args.separator.lower(), args.separator)
    options = ReadOptions(args.sheet, args.header_row, args.encoding, separator, _DECIMALS.get(args.decimal))
    mapping = _mapping(args)
    columns = mapping.columns()
    encoding = None
    try:
        file = open_file(args.file, options, [name for name, _ in columns], hashed=saving)
        encoding = file.source.options.encoding
        return make_cases(read_rows(file, columns), mapping)
    except NeedsChoice as error:
        if not error.settings:
            raise
        problem = error.message
        if "encoding" in error.settings and encoding and not encoding.lower().startswith("utf"):
            problem = msg(
                "{problem} The file was read as {encoding}: if its text looks garbled, give its encoding, "
                "or save it as “CSV UTF-8”.",
                problem=problem,
                encoding=encoding,
            )
        options_named = listed(f"--{setting}" for setting in error.settings)
        raise InputError(msg("{problem} See {options}.", problem=problem, options=options_named)) from error


def _ends(args: argparse.Namespace, higher_is_positive: bool) -> tuple[tuple[str, ...], ...]:
    """A word given for both ends goes to the one that is least suspicious for this score."""
    from confgui.data.spelling import key

    def without(words: list[str], taken: list[str]) -> tuple[str, ...]:
        return tuple(word for word in words if key(word) not in map(key, taken))

    if higher_is_positive:
        return tuple(args.lowest), without(args.highest, args.lowest)
    return without(args.lowest, args.highest), tuple(args.highest)


def _mapping(args: argparse.Namespace) -> "Mapping":
    from confgui.data.mapping import Categories, Mapping, Score
    from confgui.data.spelling import read_measurement

    kinds = {kind for kind, _ in args.tests}
    of_tests = args.positive or args.negative or args.indeterminate
    if not kinds:
        raise InputError(msg("Name the test's column with --test, --score or --inverse-score."))
    if (args.classes or args.ordered) and (args.present or args.absent or of_tests):
        raise InputError(
            msg(
                "--class and --ordered take the place of --present, --absent, --positive, --negative and "
                "--indeterminate. Give one kind or the other."
            )
        )
    if of_tests and "test" not in kinds:
        raise InputError(
            msg(
                "--positive, --negative and --indeterminate describe a --test. For a score, use --cutoff, "
                "and --missing for results to leave out."
            )
        )
    if args.ratings and kinds == {"test"}:
        raise InputError(msg("--rating describes a score. Name the column with --score or --inverse-score."))
    missing = tuple(args.missing)
    if (args.lowest or args.highest) and (args.ratings or kinds == {"test"}):
        raise InputError(
            msg("--lowest and --highest go with a --score or --inverse-score that holds numbers.")
        )
    if number := next(filter(read_measurement, [*args.lowest, *args.highest]), None):
        raise InputError(
            msg("--lowest and --highest are for words, and {text} is read as a number.", text=number)
        )
    return Mapping(
        Categories(args.reference, tuple(args.present), tuple(args.absent), (), missing),
        tuple(
            Categories(column, tuple(args.positive), tuple(args.negative), tuple(args.indeterminate), missing)
            if kind == "test"
            else Score(column, kind == "score", tuple(args.ratings), missing, *_ends(args, kind == "score"))
            for kind, column in args.tests
        ),
        tuple(args.classes),
        args.ordered,
        missing,
        args.count,
        args.by,
        args.id,
        args.one_per_patient,
    )
