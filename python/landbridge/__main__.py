"""The `landbridge` command."""

import signal
import sys

from landbridge import _native


def main() -> None:
    """Runs the command on this process's arguments."""
    # The command handles Ctrl-C itself, unless it was ignored at the start.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(["landbridge", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
