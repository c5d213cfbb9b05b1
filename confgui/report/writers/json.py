"""Strict JSON at full precision: the stable contract for scripts."""

import json
import math
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from confgui import __version__
from confgui.analyses.evaluation import Evaluation
from confgui.analyses.indeterminate import handlings
from confgui.analyses.patient import expected_outcome
from confgui.analyses.planning import Planned
from confgui.analyses.reconstruction import Reconstructed
from confgui.analyses.results import Goal, ScoreResults, TestResults
from confgui.analyses.run import Results
from confgui.core.accuracy import empty_group
from confgui.core.limits import stated_value
from confgui.core.measure import Findings
from confgui.core.results import Estimate, Result
from confgui.report.notices import notices
from confgui.report.numbers import result_label
from confgui.report.remarks import remark
from confgui.report.sections.planning import plan_figures
from confgui.study.settings import Settings

FORMAT = 1

Json = dict[str, Any]


def json_text(results: Results) -> str:
    document = {"format": FORMAT, "version": __version__, **_body(results)}
    return json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def _body(results: Results) -> Json:
    if isinstance(results, Reconstructed):
        found = results.found
        ranges = (
            {"least": asdict(found.least), "most": asdict(found.most)} if found.least and found.most else {}
        )
        return {"count": found.count, **ranges, "tables": [asdict(table) for table in found.tables]}
    settings = {"settings": asdict(results.study.settings.confidence)}
    if isinstance(results, Planned):
        method = str(results.size.method.name)
        return settings | {
            "results": {key: {"value": n, "method": method} for key, _, n in plan_figures(results)}
        }
    return settings | _evaluation(results)


def _present(**parts: Any) -> Json:
    """Parts that do not apply are left out."""
    return {key: part for key, part in parts.items() if part not in (None, [], "")}


def _number(value: Fraction | float | None) -> float | str | None:
    return None if value is None else str(value) if math.isinf(value) else float(value)


def _evaluation(evaluation: Evaluation) -> Json:
    settings, cases, rows = evaluation.settings, evaluation.cases, None
    if cases:
        excluded = [{"reason": str(one.reason), "count": one.count} for one in cases.accounting.excluded]
        rows = {"read": cases.accounting.read, "used": cases.accounting.used, "excluded": excluded}
        rows |= _present(people_left_out=cases.accounting.people_left_out or None)
    return _present(
        title=settings.title,
        reference=evaluation.study.reference_name,
        rows=rows,
        meanings=[str(meaning) for meaning in cases.meanings] if cases else None,
        tests=[_test(test, settings) for test in evaluation.tests],
        comparisons=[
            _present(
                first=pair.first,
                second=pair.second,
                people={"present": pair.present, "absent": pair.absent},
                results=_findings(pair.findings),
                noninferiority=[_goal(goal) for goal in pair.noninferiority],
            )
            for pair in evaluation.comparisons
        ],
        groups=[
            {"name": group.name, "tests": [_test(test, settings) for test in group.tests]}
            for group in evaluation.groups
        ],
        group_comparisons=[
            {
                "test": pair.test,
                "first": pair.first,
                "second": pair.second,
                "results": _findings(pair.findings),
            }
            for pair in evaluation.group_comparisons()
        ],
    ) | {"notices": notices(evaluation)}


def _test(test: TestResults, settings: Settings) -> Json:
    results = {
        key: _result(f.result) | _present(note=remark(f, test, settings)) for key, f in test.findings.items()
    }
    return _present(
        name=test.name,
        table=None if test.classes else asdict(test.table),
        matrix=test.matrix if test.classes else None,
        classes=[
            {"name": one.name, "table": asdict(one.table), "results": _findings(one.findings)}
            for one in test.classes
        ],
        indeterminate=test.indeterminate
        and dict(zip(("present", "absent"), test.indeterminate, strict=True)),
        **(_score(test.score) if test.score else {}),
        results=results,
        handlings={way.key: _findings(way.findings) for way in handlings(test, settings)} or None,
        expected=_expected(test, settings),
        goals=[_goal(goal) for goal in test.goals],
    )


def _expected(test: TestResults, settings: Settings) -> Json | None:
    if "ppv_adjusted" in test.findings and settings.given_prevalence and not empty_group(test.table):
        return asdict(expected_outcome(test.table, settings.given_prevalence))
    return None


def _score(score: ScoreResults) -> Json:
    spread = score.spread and {
        end: _number(stated_value(value, score.limits)) for end, value in score.spread._asdict().items()
    }
    return {
        "cutoff": {"operator": score.cutoff.operator, "value": _number(score.cutoff.value)}
        | _present(
            label=result_label(score.cutoff.value, score),
            purpose=score.rule.purpose,
            from_data=score.rule.from_data,
            tied=score.tied,
            spread=spread,
        ),
        "ratings": list(score.ratings),
        "deciles": [
            {"share": float(d.share), "gain": _number(d.gain.value), "lift": _number(d.lift.value)}
            | _present(reason=str(d.gain.reason or ""))
            for d in score.deciles
        ],
        "bands": [
            {
                "from": band.low,
                "to": band.high,
                "present": band.present,
                "absent": band.absent,
                "ratio": _result(band.ratio),
            }
            for band in score.bands
        ],
    }


def _goal(goal: Goal) -> Json:
    return {"key": goal.finding.measure.key, "minimum": float(goal.minimum), "verdict": goal.verdict}


def _findings(findings: Findings) -> Json:
    return {key: _result(finding.result) for key, finding in findings.items()}


def _result(result: Result) -> Json:
    words = _present(method=result.method and str(result.method.name), reason=str(result.reason or ""))
    if not isinstance(result, Estimate):
        undefined = {"value": None} if result.p is None else {}
        return undefined | _present(statistic=result.statistic) | {"p": result.p} | words
    low, high = result.interval or (None, None)
    figures = {"value": _number(result.value), "low": _number(low), "high": _number(high)}
    return (
        figures | words | _present(numerator=result.numerator, denominator=result.denominator, se=result.se)
    )
