import json
import signal
import uuid

import pytest

from tests.servers import eventually


def orders(count, prefix="o"):
    return "".join(json.dumps({"id": f"{prefix}{n}", "amount": n}) + "\n" for n in range(count))


def test_a_file_sent_twice_is_stored_once_and_equal_rows_stay_distinct(ecluse, shop, saved):
    file = saved("day.csv", "id,amount,note\n" + "007,12345678901234567890.10,\n" * 2)
    first = ecluse("submit", "orders", file, "--json").json
    assert (first["submitted"], first["repeats"]) == (2, 0)
    result = shop.python.pipeline("orders").message(first["last_message_id"]).result(timeout=30)
    assert result.output == {"id": "007", "amount": "12345678901234567890.10", "note": None}
    assert "Left out 2 records sent before" in ecluse("submit", "orders", file).out
    assert ecluse("submit", "orders", file, "--label", "again", "--json").json["submitted"] == 2


def test_a_field_may_identify_records_across_files(ecluse, shop, saved):
    keys = ["--dedupe-key", "id", "--ordering-key", "id", "--json"]
    ecluse("submit", "orders", saved("a.jsonl", orders(2, "k")), *keys)
    assert ecluse("submit", "orders", saved("b.jsonl", orders(3, "k")), *keys).json["repeats"] == 2
    assert [m.ordering_key for m in shop.python.pipeline("orders").find("k2")] == ["k2"]
    typo = ecluse("submit", "orders", "b.jsonl", "--dedupe-key", "amont", status=1)
    assert "line 1: no value for 'amont'; did you mean 'amount'?" in typo.err


def test_a_key_that_two_records_share_is_refused_before_anything_is_sent(ecluse, shop, saved):
    file = saved("f.csv", "ID,Amount\nt1,1\nt2,2\nt1,3\n")
    refused = ecluse("submit", "orders", file, "--dedupe-key", "ID", status=1)
    assert "line 4: 't1' is also the key of line 2" in refused.err
    assert shop.python.pipeline("orders").find("t2") == []


def test_a_late_bad_record_refuses_the_whole_file(ecluse, shop, saved):
    good, mended = orders(1200), shop.python.pipeline("mended")
    file = saved("big.jsonl", good.replace('"amount": 1100', '"amount": "lots"'))
    assert "line 1101: amount: should be a number" in ecluse("submit", "mended", file, status=1).err
    assert mended.stats().total_submitted == 0
    assert ecluse("submit", "mended", saved("big.jsonl", good), "--json").json["submitted"] == 1200
    assert mended.stats().total_submitted == 1200


@pytest.mark.parametrize(
    "again",
    [
        "id,amount\na,9\nb,2.50\nc,3\n",
        "id,amount\na,1\nb,2.50\nc,9\n",
        "id,amount\nnew,9\na,1\nb,2.50\nc,3\n",
        'Amount;ID\n3;c\n9;a\n"2,5";b\n',
    ],
)
def test_a_corrected_file_asks_and_then_sends_only_what_changed(ecluse, shop, saved, again):
    name, orders = f"{uuid.uuid4()}.csv", shop.python.pipeline("orders")
    ecluse("submit", "orders", saved(name, "id,amount\na,1\nb,2.50\nc,3\n"))
    before = orders.stats().total_submitted
    asked = ecluse("submit", "orders", saved(name, again), status=1)
    assert ("--corrected" in asked.err, "--label" in asked.err) == (True, True)
    assert orders.stats().total_submitted == before
    assert "Submitted 1 message" in ecluse("submit", "orders", name, answer="y\n").out
    assert orders.stats().total_submitted == before + 1
    assert ecluse("submit", "orders", name, "--json").json["submitted"] == 0


def test_a_file_that_grew_or_is_all_new_needs_no_question(ecluse, saved):
    def send(text, *options):
        done = ecluse("submit", "orders", saved("daily.jsonl", text), "--json", *options).json
        return done["submitted"], done["repeats"]

    assert send(orders(2, "mon")) == (2, 0)
    assert send(orders(3, "tue")) == (3, 0)
    assert send(orders(4, "tue")) == (1, 3)
    assert send(orders(1, "wed") + orders(4, "tue"), "--corrected") == (1, 4)


def test_it_waits_for_room_and_goes_on_after_an_interruption(ecluse, shop, saved):
    narrow, file = shop.python.pipeline("narrow"), saved("many.jsonl", orders(30))
    narrow.stop()
    process = shop.start("submit", "narrow", file).wait_for("waiting for room")
    process.popen.send_signal(signal.SIGINT)
    assert process.popen.wait(30) == 130
    assert "10 of 30 records are stored" in process.log
    narrow.start()
    assert ecluse("submit", "narrow", file, "--json").json["repeats"] >= 10
    eventually(lambda: narrow.stats().total_completed == 30)
    assert narrow.stats().total_submitted == 30
