"""`make bench`. Leave the machine to it."""

import argparse
import re
import sys

from benchmarks import (
    billing,
    console,
    csv_file,
    downloads,
    erasure,
    events,
    flows,
    growth,
    in_process,
    loops,
    oversight,
    processes,
    progress,
    recovery,
    schedules,
    scim,
    search,
    slots,
    soak,
    table,
    wide,
)
from benchmarks.report import plot, print_table
from benchmarks.servers import Servers


def side_by_side(servers, options):
    rows = options.rows or table.ROWS
    figures = table.measure(
        servers, rows, options.peers, options.rounds, options.rivals, options.scale
    )
    titled, ratios = table.titled(figures), dict(table.ratios(figures))
    print_table("Work", {title: row | ratios[title] for title, row in titled.items()})
    if options.plot:
        plot(titled, options.plot)
    if any(table.ROWS[row].far for row in rows):
        print_table("`SELECT 1`", servers.measure_distance())
    if not (options.rows or options.rivals):
        run, loop = in_process.measure()
        print(f"\n`Pipeline.run`: {run:.1f} µs; a plain loop: {loop:.1f}; {run / loop:.1f} times")


def alone(measure, summary):
    """Add a part that measures Écluse with no peer."""

    def run(servers, options):
        for corner, figures in measure(servers, lambda *words: matches(options.only, words)):
            print_table(corner, figures)

    part = parts.add_parser(measure.__module__.rpartition(".")[2], help=summary)
    part.add_argument("--only", default="", help="a pattern, such as 'sqlite.*ordering'")
    part.set_defaults(run=run)


def matches(pattern, words):
    return bool(re.search(pattern, " ".join(words)))


parser = argparse.ArgumentParser(prog="python -m benchmarks")
parts = parser.add_subparsers(required=True)

part = parts.add_parser("table", help="Écluse beside its peers; the default")
part.add_argument("--rows", nargs="+", choices=table.ROWS)
part.add_argument("--peers", nargs="+", choices=table.CONTENDERS, default=list(table.CONTENDERS))
part.add_argument("--rivals", action="store_true", help="only the peers that ratios are given to")
part.add_argument("--scale", type=float, default=1, help="multiplies the work; 0.01 is a trial")
part.add_argument("--rounds", type=int, default=3)
part.add_argument("--plot", help="where to draw the table")
part.set_defaults(run=side_by_side)

alone(wide.measure, "work that Écluse was not tuned for")
alone(growth.measure, "what grows with the stored rows, the backlog and the workers")
alone(console.measure, "the console's pages, with a million rows and 50,000 people")
alone(flows.measure, "maps, turns, waits and a hot ordering key")
alone(slots.measure, "how busy slow stages keep their slots")
alone(downloads.measure, "what twenty downloads of 15 MB at once add to the API's memory")
alone(erasure.measure, "what deleting a large tenant costs the others")
alone(processes.measure, "what more processes give a CPU-bound stage")
alone(oversight.measure, "search and the report as approvals pile up, the replay, and a burst")

part = parts.add_parser("soak", help="bulk for a long time, with retention and an old transaction")
part.add_argument("--minutes", type=float, default=20)
part.set_defaults(run=lambda servers, options: soak.report(servers, options.minutes))

part = parts.add_parser("billing", help="the workflows and activities of 1,000 messages")
part.set_defaults(run=lambda servers, _: billing.report(servers))

part = parts.add_parser("recovery", help="reviving open approvals after Temporal's store is lost")
part.add_argument("--approvals", type=int, default=100_000)
part.set_defaults(run=lambda servers, options: recovery.report(servers, options.approvals))

part = parts.add_parser("loops", help="a loop's round, early and late, beside its stages in a line")
part.add_argument("--scale", type=float, default=1, help="multiplies the 1,000 rounds")
part.set_defaults(run=lambda servers, options: loops.report(servers, options.scale))

part = parts.add_parser("scim", help="an identity provider's first sync, one request at a time")
part.add_argument("--people", type=int, default=10_000)
part.add_argument("--databases", nargs="+", default=["postgresql", "sqlite"])
part.set_defaults(run=lambda servers, given: scim.report(servers, given.people, given.databases))

part = parts.add_parser("progress", help="from a handler's report to each of 1,000 watchers")
part.add_argument("--database", choices=["postgresql", "sqlite"], default="postgresql")
part.add_argument("--seconds", type=int, default=30, help="how long each row is measured for")
part.set_defaults(run=lambda servers, o: progress.report(servers, o.database, o.seconds))

part = parts.add_parser("events", help="debouncing, deadlines and budgets, beside plain messages")
part.add_argument("--scale", type=float, default=1, help="multiplies the 10,000 submits")
part.set_defaults(run=lambda servers, options: events.report(servers, options.scale))

part = parts.add_parser("csv", help="`ecluse submit` on a long CSV file, beside bulk")
part.add_argument("--rows", type=int, default=1_000_000)
part.set_defaults(run=lambda servers, options: csv_file.report(servers, options.rows))

part = parts.add_parser("schedules", help="100,000 schedules, of which 10,000 are due together")
part.add_argument("--scale", type=float, default=1, help="multiplies both numbers")
part.set_defaults(run=lambda servers, options: schedules.report(servers, options.scale))

part = parts.add_parser("search", help="search among 1,000,000 messages, and bulk actions")
part.add_argument("--scale", type=float, default=1, help="multiplies the numbers of messages")
part.add_argument("--only", choices=("pages", "bulk", "cost"))
part.set_defaults(run=lambda servers, options: search.report(servers, options.scale, options.only))

given = sys.argv[1:]
named_part = given and given[0] in {*parts.choices, "-h", "--help"}
options = parser.parse_args(given if named_part else ["table", *given])
with Servers() as servers:
    options.run(servers, options)
