"""The command line. With no command, it opens the window."""

import io
import sys
from collections.abc import Sequence
from pathlib import Path

from confgui.messages import InputError, listed, msg
from confgui.system_libraries import missing_library

COMMANDS = ("counts", "analyse", "analyze", "report", "plan", "reconstruct", "selftest")


def is_command(arguments: Sequence[str]) -> bool:
    return bool(arguments) and (arguments[0] in COMMANDS or arguments[0].startswith("-"))


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status: 0, or 2 for input that cannot be used."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a pipe on Windows is otherwise ANSI
    try:
        if is_command(arguments):
            from confgui.cli.commands import run_command

            return run_command(arguments)
        return _open_window([Path(argument) for argument in arguments])
    except InputError as error:
        problem = error
    except ImportError as error:
        if "cannot open shared object" not in str(error):
            raise
        problem = missing_library(error)
    print(f"confgui: {problem}", file=sys.stderr)
    return 2


def _open_window(files: list[Path]) -> int:
    for file in files:
        if not file.exists():
            raise InputError(
                msg(
                    "“{name}” is neither a file nor a command. The commands are {commands}.",
                    name=file,
                    commands=listed(command for command in COMMANDS if command != "analyze"),
                )
            )
    from confgui.gui.launch import launch

    return launch(files)
