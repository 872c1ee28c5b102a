"""The `grevy` command."""

import signal
import sys

from grevy._grevy import run_command


def main() -> None:
    # The command expects the signals as a process starts with them, and Python has changed these.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    sys.exit(run_command(["grevy", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
