"""`ecluse submit` on a long CSV file, beside the same records from `submit_many`. Linux only."""

import time
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal

from pydantic import BaseModel

from benchmarks.growth import megabytes
from benchmarks.report import print_table
from ecluse import App, Pipeline
from tests.servers import eventually

APP = "benchmarks.csv_file:app"


class Sale(BaseModel):
    id: str
    quantity: int
    price: Decimal
    ordered_on: date
    note: str


def keep(sale: Sale) -> Sale:
    return sale


app = App([Pipeline("sales").stage("a", keep).stage("b", keep).stage("c", keep)])


def sales(count):
    """About 200 bytes of JSON each."""
    for n in range(count):
        day, price = date(2030, 1, 1) + timedelta(n % 365), f"{n % 9000}.50"
        yield {
            "id": f"S{n}",
            "quantity": n % 9,
            "price": price,
            "ordered_on": day,
            "note": "x" * 110,
        }


def write_french(path, count):
    """The decimal mark and the order of dates must be found from the cells."""
    with path.open("w") as file:
        file.write("ID;Quantity;Price;Ordered On;Note\n")
        for sale in sales(count):
            sale |= {"price": sale["price"].replace(".", ",")}
            file.write("{id};{quantity};{price};{ordered_on:%d/%m/%Y};{note}\n".format(**sale))
    return path


def peak_megabytes(process):
    peak = 0
    while process.alive:
        with suppress(StopIteration):  # It has just ended.
            peak = megabytes(process.popen.pid, "VmHWM")
        time.sleep(0.1)
    assert process.popen.returncode == 0, process.log
    return peak


def report(servers, count):
    with servers.site() as site:
        site.worker(APP)
        site.api(APP)
        handle, by_name = site.client(app).pipeline("sales"), site.client().pipeline("sales")

        def timed(rows, send, *args):
            done, began = handle.stats().total_completed + rows, time.perf_counter()
            answer = send(*args)
            eventually(lambda: handle.stats().total_completed == done, 600)
            return {"Messages/s": rows / (time.perf_counter() - began)}, answer

        def command(file):
            return peak_megabytes(site.start("submit", "sales", file))

        figures, few = {}, min(count, 30_000)
        timed(2000, handle.submit_many, sales(2000))  # A warm-up.
        figures["`submit_many`"], _ = timed(few, handle.submit_many, sales(few))
        figures["the same, by name"], _ = timed(few, by_name.submit_many, sales(few))
        for rows in (count // 10, count):
            rate, peak = timed(rows, command, write_french(site.folder / f"{rows}.csv", rows))
            figures[f"a CSV file of {rows:,} rows"] = rate | {"The command's peak MB": peak}
    print_table("Work", figures)
