import os
import subprocess
import sys
from pathlib import Path

import pytest

from confgui.data.source import EXTENSIONS
from confgui.report.export import FORMATS
from confgui.selftest import answers, formats, run_checks
from confgui.selftest.check import Check
from confgui.study.inputs import TypedTable
from confgui.study.model import Study


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def record(home):
    """A selftest with no display, whose user has nothing but `home`."""
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    environment |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "CONFGUI_HOME", "TMPDIR"), str(home))
    environment["PYTHONPATH"] = str(Path(__file__).parent.parent)
    environment["MPLCONFIGDIR"] = str(home.parent / "matplotlib")
    command = [sys.executable, "-m", "confgui", "selftest"]
    return subprocess.run(
        command, cwd=home, env=environment, capture_output=True, encoding="utf-8", timeout=300
    )


def test_it_passes_with_no_display(record):
    assert record.returncode == 0, record.stdout + record.stderr
    assert record.stdout.splitlines()[-1].startswith("PASSED")
    assert "Traceback" not in record.stderr


def test_the_record_names_every_format(record):
    for ending in EXTENSIONS:
        assert f"Reads {ending} files" in record.stdout
    for ending in FORMATS:
        assert f"Writes {ending} reports" in record.stdout


def test_it_leaves_no_preferences_recovery_or_temporary_files(record, home):
    assert list(home.iterdir()) == []


def test_a_failure_is_named_and_the_rest_still_run(capsys):
    status = run_checks([Check("first", lambda: 1 / 0), Check("second", lambda: "a remark")])
    lines = [line.split(maxsplit=1) for line in capsys.readouterr().out.splitlines()]
    assert status == 1
    assert lines[:2] == [["FAILED", "first"], ["ZeroDivisionError:", "division by zero"]]
    assert lines[2:4] == [["ok", "second"], ["a", "remark"]]
    assert lines[-1][1].startswith("1 check of 2")


def test_a_wrong_answer_fails(monkeypatch, capsys):
    monkeypatch.setattr(answers, "worked_example", lambda: Study(TypedTable.of(((79, 14), (16, 91)))))
    assert run_checks(answers.checks()) == 1
    assert "FAILED: 3 checks of 5" in capsys.readouterr().out  # kappa is symmetric


def test_a_misread_file_fails(monkeypatch, tmp_path, capsys):
    sample = (formats.RESOURCES / "selftest" / "counts.csv").read_bytes()
    (tmp_path / "selftest").mkdir()
    (tmp_path / "selftest" / "counts.csv").write_bytes(sample.replace(b"79", b"97"))
    monkeypatch.setattr(formats, "RESOURCES", tmp_path)
    assert run_checks(check for check in formats.checks(tmp_path) if check.name == "Reads .csv files") == 1
    assert "'tp': 97" in capsys.readouterr().out
