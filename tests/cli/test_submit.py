import json
import signal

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


def test_a_refused_record_is_named_and_once_mended_the_rest_goes_in(ecluse, shop, saved):
    good = orders(1200)
    file = saved("big.jsonl", good.replace('"amount": 1100', '"amount": "lots"'))
    refused = ecluse("submit", "mended", file, status=1)
    assert "line 1101: amount:" in refused.err
    assert "The first 1,000 of 1,200 records are stored" in refused.err
    assert ecluse("submit", "mended", saved("big.jsonl", good), "--json").json["submitted"] == 200
    assert shop.python.pipeline("mended").stats().total_submitted == 1200


def test_it_waits_for_room_and_goes_on_after_an_interruption(ecluse, shop, saved):
    narrow, file = shop.python.pipeline("narrow"), saved("many.jsonl", orders(30))
    narrow.stop()
    process = shop.start("submit", "narrow", file).wait_for("waiting for room")
    process.popen.send_signal(signal.SIGINT)
    assert process.popen.wait(30) == 130
    assert "The first 10 of 30 records are stored" in process.log
    narrow.start()
    assert ecluse("submit", "narrow", file, "--json").json["repeats"] >= 10
    eventually(lambda: narrow.stats().total_completed == 30)
    assert narrow.stats().total_submitted == 30
