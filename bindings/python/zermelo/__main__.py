"""Starts the programs that the package carries."""

import os
import signal
import sys


def _become(name: str) -> None:
    for number in signal.SIGPIPE, signal.SIGXFSZ:  # Python ignores them, and that is inherited
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "_lib", name)
    os.execv(program, [program, *sys.argv[1:]])


def main() -> None:
    """The command zermelo."""
    _become("zermelo")


def verify() -> None:
    """The command zermelo-verify."""
    _become("zermelo-verify")


if __name__ == "__main__":
    main()
