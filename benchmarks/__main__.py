"""`make bench`. Leave the machine to it."""

import argparse
import re

from benchmarks import growth, table, wide
from benchmarks.report import plot, print_table
from benchmarks.servers import Servers

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("part", nargs="?", default="table", choices=["table", "wide", "growth"])
parser.add_argument("--only", default="", help="a pattern, such as 'Écluse bulk|Celery'")
parser.add_argument("--plot", help="where to draw the table")
options = parser.parse_args()


def wanted(*words):
    return bool(re.search(options.only, " ".join(words)))


with Servers() as servers:
    if options.part == "table":
        print_table("Work", figures := table.measure(servers, wanted))
        run, loop = table.in_process()
        print(
            f"\n`Pipeline.run`: {run:.1f} µs; a plain loop: {loop:.1f} µs; {run / loop:.1f} times"
        )
        if options.plot:
            plot(figures, options.plot)
    elif options.part == "wide":
        print_table("Work", wide.measure(servers, wanted))
    else:
        for corner, figures in growth.measure(servers, wanted):
            print_table(corner, figures)
