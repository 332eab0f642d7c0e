"""The `spawnwright` command: the window, unless the first argument is a command or an option."""

import sys
from pathlib import Path


def _names_a_file(argument: str) -> bool:
    # No command has a dot or a slash in it.
    return not argument.startswith("-") and any(mark in argument for mark in "./\\")


def _start(arguments: list[str]) -> int:
    if len(arguments) > 1 or (arguments and not _names_a_file(arguments[0])):
        from spawnwright.cli.app import is_command, run

        if len(arguments) > 1 or is_command(arguments[0]) or not Path(arguments[0]).is_file():
            return run(arguments)

    from spawnwright.gui.launch import launch

    return launch(Path(arguments[0]) if arguments else None)


def main() -> None:
    try:
        sys.exit(_start(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
