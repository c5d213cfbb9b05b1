"""The commands and their options."""

import argparse
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

from confgui import __version__
from confgui.cli.file_options import add_file_options
from confgui.core.confidence import Intervals, Proportions
from confgui.messages import LANGUAGES, InputError, msg, tr
from confgui.study.settings import HeatMap

_SHARE = "P"


class _Once(argparse.Action):
    """argparse would keep only the last of `--by site --by sex`, without a word."""

    given = False

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        args: argparse.Namespace,
        value: object,
        option: str | None = None,
    ) -> None:
        if self.given and getattr(args, self.dest) != value:
            parser.error(tr("{option} can be given only once", option=option))
        self.given = True
        setattr(args, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _Once)

    def error(self, message: str) -> NoReturn:
        raise InputError(msg("{problem}. See {command} --help.", problem=message, command=self.prog))


def language_named_in(arguments: list[str]) -> str | None:
    """Found before the rest is parsed, so that the help is in that language too."""
    parser = _Parser(prog="confgui", add_help=False, allow_abbrev=False)
    parser.add_argument("--language", choices=LANGUAGES)
    language: str | None = parser.parse_known_args(arguments)[0].language
    return language


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="confgui",
        description=tr("Evaluate a diagnostic test. With no command, or with only a file, the window opens."),
        epilog=tr("P is a percentage or a proportion: 5% or 0.05."),
    )
    parser.add_argument("--version", action="version", version=f"confgui {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    counts = commands.add_parser("counts", help=tr("a table of counts"))
    _add_counts(counts)
    analyse = commands.add_parser(
        "analyse", aliases=["analyze"], help=tr("a file with a row for each patient")
    )
    add_file_options(analyse)
    _add_cutoffs(analyse)
    report = commands.add_parser("report", help=tr("a saved study; options replace its own"))
    report.add_argument("file", metavar="STUDY", type=Path)
    _add_cutoffs(report)
    plan = commands.add_parser("plan", help=tr("how many patients a study needs"))
    _add_plan(plan)
    reconstruct = commands.add_parser("reconstruct", help=tr("the tables that fit a paper's rounded figures"))
    _add_published(reconstruct)
    commands.add_parser("selftest", help=tr("check this installation"))

    for command in (counts, analyse, report, reconstruct):
        _add_questions(command, prevalence=command is not reconstruct)
    for command in (counts, analyse, report, plan, reconstruct):
        _add_design(command)
        _add_output(command)
    return parser.parse_args(_with_values_attached(arguments))


def _with_values_attached(arguments: list[str]) -> list[str]:
    """`--negative -ve` as `--negative=-ve`, since argparse would take the value for an option."""
    attached = arguments[:1]
    for before, argument in pairwise(arguments):
        dashed = argument.startswith("-") and not argument.startswith("--") and argument not in ("-o", "-h")
        if dashed and before.startswith("--") and "=" not in before:
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


def _add_counts(parser: argparse.ArgumentParser) -> None:
    for option, meaning in (
        ("--tp", tr("true positives")),
        ("--fp", tr("false positives")),
        ("--fn", tr("false negatives")),
        ("--tn", tr("true negatives")),
        ("--indeterminate-present", tr("indeterminate results among people with the condition")),
        ("--indeterminate-absent", tr("indeterminate results among people without it")),
    ):
        parser.add_argument(option, metavar="N", help=meaning)
    parser.add_argument(
        "--matrix", help=tr('rows are the test, columns the reference: "21 12 0; 4 17 1; 3 9 15"')
    )
    parser.add_argument(
        "--class",
        dest="classes",
        action="append",
        default=[],
        metavar="NAME",
        help=tr("each class's name, in order"),
    )
    parser.add_argument("--ordered", action="store_true", help=tr("the classes are grades on a scale"))
    for option, meaning in (
        (
            "--paired-present",
            tr('two tests on people with the condition: "both-positive first-only second-only neither"'),
        ),
        ("--paired-absent", tr("the same four counts for people without it")),
    ):
        parser.add_argument(option, metavar="COUNTS", help=meaning)
    parser.add_argument("--second-test-name", metavar="TEXT")


def _add_cutoffs(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("scores (give each option once, or once for each score)"))
    group.add_argument(
        "--cutoff",
        action="append",
        default=[],
        metavar="RULE",
        help="youden, '>=0.5', '<3.2', 'sensitivity>=95%%', 'specificity>=90%%'",
    )
    group.add_argument(
        "--picked",
        action="store_true",
        help=tr("the cut-off's value was picked from these data, not fixed beforehand"),
    )
    group.add_argument(
        "--bands",
        action="append",
        default=[],
        metavar="EDGES",
        help=tr("likelihood ratios for bands of results, such as '10 15 20'"),
    )


def _add_plan(parser: argparse.ArgumentParser) -> None:
    for option, meaning in (
        ("--sensitivity", tr("the sensitivity that you expect")),
        ("--specificity", tr("the specificity that you expect")),
        ("--auc", tr("the AUC that you expect")),
        (
            "--prevalence",
            tr("among those you will enrol; leave it out if the groups are recruited separately"),
        ),
        ("--margin", tr("the margin of error: half the width of the interval")),
        ("--sensitivity-goal", tr("in place of --margin: the sensitivity to beat")),
        ("--specificity-goal", tr("in place of --margin: the specificity to beat")),
        ("--power", tr("the chance of beating a goal (default: 0.8)")),
    ):
        parser.add_argument(option, metavar=_SHARE, help=meaning)


def _add_published(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--total", metavar="N", required=True, help=tr("the number of people"))
    parser.add_argument("--cases", metavar="N", help=tr("the number with the condition"))
    for option in ("--sensitivity", "--specificity", "--prevalence", "--ppv", "--npv"):
        parser.add_argument(option, metavar=_SHARE, help=tr("with as many decimals as the paper prints"))
    parser.add_argument("--open", metavar="N", type=int, help=tr("analyse the Nth table that fits"))


def _add_design(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("the study's setting"))
    for option, meaning in (
        ("--case-control", tr("cases and controls were sampled separately")),
        ("--comparator", tr("the reference is not a gold standard: report agreement")),
    ):
        group.add_argument(option, action="store_true", default=None, help=meaning)


def _add_questions(parser: argparse.ArgumentParser, *, prevalence: bool) -> None:
    group = parser.add_argument_group(tr("further questions"))
    if prevalence:
        group.add_argument(
            "--prevalence", metavar=_SHARE, help=tr("give predictive values at this prevalence too")
        )
    group.add_argument(
        "--goals-on-estimate",
        action="store_true",
        default=None,
        help=tr("judge goals on the estimate, not on its lower limit"),
    )
    group.add_argument("--sensitivity-goal", metavar=_SHARE, help=tr("the least acceptable sensitivity"))
    group.add_argument("--specificity-goal", metavar=_SHARE, help=tr("the least acceptable specificity"))
    group.add_argument(
        "--noninferiority-margin", metavar=_SHARE, help=tr("how much worse the first test may be")
    )
    group.add_argument(
        "--against-rest", metavar="CLASS", help=tr("one class as a 2x2 table against the rest")
    )
    group.add_argument("--heat-map", choices=[*map(str, HeatMap)], help=tr("what the heat map shows"))


def _add_output(parser: argparse.ArgumentParser) -> None:
    methods = parser.add_argument_group(tr("intervals"))
    methods.add_argument("--level", metavar=_SHARE, help=tr("the confidence level (default: 0.95)"))
    methods.add_argument("--proportions", choices=[*map(str, Proportions)], help=tr("default: exact"))
    methods.add_argument(
        "--intervals", choices=[*map(str, Intervals)], help=tr("classic reproduces other programs")
    )

    wording = parser.add_argument_group(tr("the report"))
    for option in (
        "--title",
        "--test-name",
        "--reference-name",
        "--site",
        "--lot",
        "--dates",
        "--operator",
        "--notes",
    ):
        wording.add_argument(option, metavar="TEXT")
    wording.add_argument("--signature", action="store_true", default=None, help=tr("add a line to sign"))
    wording.add_argument("--language", choices=LANGUAGES)
    wording.add_argument("--show", choices=("percent", "proportion"), help=tr("default: percent"))
    wording.add_argument("--decimals", type=int, metavar="N", help=tr("of a percentage (default: 1)"))

    output = parser.add_argument_group(tr("output"))
    output.add_argument(
        "--format", choices=("text", "json", "caret"), help=tr("what is printed (default: text)")
    )
    output.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help=tr("write .pdf, .docx, .xlsx, .html, .csv, .json, .txt or .confgui"),
    )
