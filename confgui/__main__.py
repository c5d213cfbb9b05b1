"""The program's entry point."""

import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout

_MOST_LINES = 48  # a message box cannot scroll


def tune_interpreter() -> None:
    # Nothing here gains from BLAS threads, and starting them slows numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and little garbage, so collecting as often as usual only costs time.
    gc.set_threshold(100_000)
    # A repaint, or a thread that reads a file, asks for the interpreter often and must not queue each time.
    sys.setswitchinterval(0.0002)
    # Once it has freed a block this large, glibc reuses smaller ones instead of asking the system for each.
    bytes(16 << 20)


def run() -> None:
    tune_interpreter()
    from confgui.cli import is_command, main

    if is_command(sys.argv[1:]):
        gc.disable()  # it ends before its garbage matters
    status = main(sys.argv[1:]) if sys.stdout and sys.stderr else without_console(sys.argv[1:], _message_box)
    gc.freeze()
    sys.exit(status)


def without_console(arguments: list[str], show: Callable[[str, bool], None]) -> int:
    """A windowed program on Windows has nowhere to print, so `show` gets the text, and if it failed."""
    from confgui.cli import main
    from confgui.messages import tr

    output, errors = io.StringIO(), io.StringIO()
    with redirect_stdout(sys.stdout or output), redirect_stderr(sys.stderr or errors):
        status = main(arguments)
    lines = (output.getvalue() + (errors.getvalue() if status else "")).splitlines()
    if len(lines) > _MOST_LINES:
        advice = tr("To see all of this, run confgui-cli in a Command Prompt.")
        lines = [*lines[: _MOST_LINES // 2], "…", lines[-1], "", advice]
    if lines:
        show("\n".join(lines), status != 0)
    return status


def _message_box(text: str, failed: bool) -> None:
    """Windows' own, since what failed may be Qt."""
    if sys.platform == "win32":
        import ctypes

        warning_icon, information_icon = 0x30, 0x40
        ctypes.windll.user32.MessageBoxW(None, text, "confgui", warning_icon if failed else information_icon)


if __name__ == "__main__":
    run()
