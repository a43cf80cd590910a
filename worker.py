"""Starts a worker: `python worker.py APP` is `ecluse worker APP`."""

import sys

from ecluse.cli.main import main

if __name__ == "__main__":
    sys.argv.insert(1, "worker")
    main()
