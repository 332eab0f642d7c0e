"""The `spawnwright` command: the window, unless the first argument is a command or an option."""

import os
import signal
import sys

_CANCELLED = 130


def _names_a_file(argument: str) -> bool:
    # No command has a dot or a slash in it.
    return not argument.startswith("-") and any(mark in argument for mark in "./\\")


def _leave_at_once(*_: object) -> None:
    os._exit(_CANCELLED)


def _start(arguments: list[str]) -> int:
    # A library that is interrupted as it loads may turn that into an error of its own, or swallow it.
    on_interrupt = signal.getsignal(signal.SIGINT)
    if on_interrupt is signal.default_int_handler:
        signal.signal(signal.SIGINT, _leave_at_once)

    from pathlib import Path

    if len(arguments) > 1 or (arguments and not _names_a_file(arguments[0])):
        from spawnwright.cli.app import is_command, run

        if len(arguments) > 1 or is_command(arguments[0]) or not Path(arguments[0]).is_file():
            signal.signal(signal.SIGINT, on_interrupt)  # a command has drafts to remove
            return run(arguments)

    from spawnwright.gui.launch import launch

    return launch(Path(arguments[0]) if arguments else None)


def main() -> None:
    try:
        sys.exit(_start(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(_CANCELLED)


if __name__ == "__main__":
    main()
