"""What an operator does in the console, over HTTP."""

import json
import re
from urllib.parse import quote

import pytest

from examples import purchasing_company
from tests.console.forms import edited, words
from tests.console.scene import MANAGER, Company, check_out, fail, refuse_the_agent_once
from tests.servers import eventually

CUP = {"item": "cup", "quantity": 1}


@pytest.fixture
def site(scenes, database):
    return scenes(database)


@pytest.fixture
def operator(client, browse):
    return browse().enter(client.operator_link())


def listed(page):
    return re.findall(r'href="[^"]*/messages/([\w-]+)', page.text)


def test_a_stage_that_hangs_is_the_bottleneck_and_not_the_one_that_it_holds_back(client, operator):
    hanging = client.pipeline("hanging")
    messages = hanging.submit_many([CUP | {"seconds": 600}] * 30)
    eventually(lambda: hanging.flow().held_back == ["first"] and hanging.stages()[1].processing)
    assert hanging.flow().bottleneck == "second"
    page = words(operator.get("/pipelines/hanging"))
    assert "first Held back" in page and "second Bottleneck 1 of 1 slots busy" in page
    for message in messages:
        message.cancel()


def test_a_stage_and_its_message_name_the_budget_that_holds_them(client, operator):
    frugal = client.pipeline("frugal")
    _, waiting = frugal.submit_many([CUP, CUP])
    eventually(lambda: frugal.stages()[1].held_by_budget)
    assert "second Out of budget" in words(operator.get("/pipelines/frugal"))
    page = operator.get(f"/pipelines/frugal/messages/{waiting.id}")
    assert "Waiting for the budget quota" in words(page)
    waiting.cancel()


def test_no_stage_is_the_slowest_where_all_are_fast(client, operator):
    for name, marked in {"fast": [], "limited": ["second"]}.items():
        assert client.pipeline(name).submit(CUP).result(30).is_success
        assert re.findall(r"(\w+) Slowest", words(operator.get(f"/pipelines/{name}"))) == marked


def test_retries_show_with_their_error(client, operator):
    message = (retrying := client.pipeline("retrying")).submit(CUP)
    eventually(lambda: "retry" in (message.state().waiting_for or ""))
    page = operator.get("/pipelines/retrying")
    assert retrying.flow().bottleneck == "second"
    assert "ConnectionError: the warehouse does not answer" in words(page)
    assert listed(operator.follow(page, "1 · To be retried · second")) == [message.id]


def test_counts_add_up_and_each_opens_its_messages(client, operator):
    keyed = client.pipeline("keyed")
    passed = keyed.submit(CUP)
    passed.result(30)
    dead = fail(keyed, key="A")
    blocked = [keyed.submit(CUP, ordering_key="A").id for _ in range(30)]
    page = operator.get("/pipelines/keyed")
    assert "Submitted 32 Open 30 Dead letters 1 Success 1" in words(page)
    assert "Waiting 0 With a worker 0 Behind their key 30 Dead letters 1" in words(page)
    assert (
        "Bottleneck" not in page.text
        and "A Ordering key · behind an earlier message 30" in words(page)
    )
    first = operator.follow(page, "30 · Behind their key")
    assert listed(first) + listed(operator.follow(first, "Next page")) == blocked[::-1]
    assert listed(operator.get("/pipelines/keyed/messages?status=SUCCESS")) == [passed.id]
    for cursor in ("x", "[1e999, 1]", f"[1, {2**70}]"):
        assert operator.status(first.url.copy_set_param("after", cursor)) == 422
    behind = operator.get(f"/pipelines/keyed/messages/{blocked[0]}")
    assert dead.id in operator.follow(behind, "Open that message").url.path


def test_a_link_leads_to_the_right_thing_or_is_not_shown(site, client, operator, browse):
    groups = client.pipeline("groups")
    replayed, deleted = fail(groups), fail(groups)
    path = "/pipelines/groups/messages/"
    assert "Open in Temporal" in operator.get(path + replayed.id).text
    groups.stop()
    groups.dlq.replay(replayed.id)
    groups.dlq.delete(deleted.id)
    waiting = operator.get(path + replayed.id)
    assert "Its last call in Temporal" in waiting.text
    assert quote(replayed.state().history[0].workflow_id, safe="") in waiting.text
    not_begun = words(operator.get(path + groups.submit(CUP, execution_id="not-begun").id))
    assert not_begun.count("Temporal") == 1 and "It has none in Temporal until" in not_begun
    gone = words(operator.get(f"/pipelines/groups/dead-letters/{deleted.id}"))
    assert "Deleted" in gone and "Open the dead letter" not in gone

    Company(client, purchasing_company.TENANT)
    held = client.pipeline("purchasing").submit({"buyer": "paul", "what": "Van", "amount": 9000})
    eventually(lambda: held.state().approval_id)
    narrow = browse().enter(client.operator_link(site.key("pipelines:admin")))
    pages = [one.get(f"/pipelines/purchasing/messages/{held.id}") for one in (operator, narrow)]
    for said in (held.state().approval_id, "Waiting for people to decide", "approvals:admin"):
        assert said in words(pages[1])
    assert ["Open its approval" in page.text for page in pages] == [True, False]


def test_a_replay_that_can_only_wait_says_so(client, operator):
    orders, warning = client.pipeline("paused"), "Nothing passes validate until you resume"
    one, _ = fail(orders), fail(orders)
    assert warning not in words(operator.get("/pipelines/paused/dead-letters"))
    operator.press(operator.get("/pipelines/paused"), "Pause")
    letter = operator.get(f"/pipelines/paused/dead-letters/{one.id}")
    assert warning in words(operator.press(letter, "Replay"))
    assert warning in words(operator.get("/pipelines/paused/dead-letters"))


def test_the_drawing_shows_maps_routes_waits_and_pools(operator):
    page = words(operator.get("/pipelines/checkout"))
    for part in ("For each item validate", "paid Waits for a signal", "If US customs", "Pool air"):
        assert part in page
    assert "Start one with ecluse worker APP --pool air" in page


def test_a_loop_is_drawn_and_a_timeline_shows_its_rounds(client, operator):
    message = refuse_the_agent_once(client)
    drawing = "Repeats until it is done.*2 further rounds.*In each round think.*"
    drawing += "If it is approved.*If it is refused.*Then back to think"
    assert re.search(drawing, words(operator.get("/pipelines/agent")))
    page = words(operator.get(f"/pipelines/agent/messages/{message.id}"))
    assert re.findall(r"Round \d|approved|otherwise", page) == [
        *["Round 1", "approved", "Round 2", "otherwise"],
        *["Round 3", "Round 3"],  # The second is beside the stage where it waits.
    ]


def test_a_signal_that_never_came_is_sent_once(client, operator):
    message = check_out(client, "cup", dedupe_key="order-7", fairness_key="acme", priority=5)
    eventually(lambda: message.state().signal_key)
    page = operator.get(f"/pipelines/checkout/messages/{message.id}")
    assert "Dedupe key order-7 Fairness key acme Priority 5" in words(page)
    assert '"item": "cup"' in words(page)
    refused = words(operator.press(page, "Send the signal", data="{"))
    assert "signal's data: this is not valid JSON" in refused
    operator.headers["Accept-Language"] = "fr"
    refusal = words(operator.press(page, "Send the signal", data='{\n"by": }'))
    assert "pas du JSON valide ; regardez la ligne 2, colonne 7" in refusal
    del operator.headers["Accept-Language"]
    assert "woke 1 message" in words(operator.press(page, "Send the signal", data='{"by": "card"}'))
    assert message.result(30).output["payment"] == {"by": "card"}
    late = words(operator.press(page, "Send the signal", data="{cheque"))
    assert "so none was sent" in late and "which was not sent {cheque" in late
    assert re.findall(r"(?:check|paid|ship) · (\D+) ", words(operator.get(page.url))) == [
        "Split into items",
        "All its items have ended",
        "Its items' results were put together",
        "Began to wait for a signal",
        "The signal came",
        "The signal's data was added",
        "A route was chosen",
    ]


def test_a_message_shows_its_items_and_its_undos(client, operator):
    message = check_out(client, "cup", "ketle")
    eventually(lambda: message.state().children == {"SUCCESS": 1, "FAILURE": 1})
    page = operator.get(f"/pipelines/checkout/messages/{message.id}")
    assert "Waiting for its items" in words(page)
    failed = operator.follow(page, "Failure · 1")
    assert len(listed(failed)) == 1
    assert "Item 2 of check check.validate PermanentError: we do not sell 'ketle'" in words(failed)
    assert "Item 2 of check" in words(operator.follow(failed, "Item 2"))
    operator.press(page, "Yes, cancel this message")
    assert message.result(30).status == "CANCELLED"
    assert "reserve · Undone" in words(operator.get(page.url))


def test_a_skipped_stage_gives_its_reason_alone(client, operator):
    message = client.pipeline("purchasing").submit({"buyer": "paul", "what": "Ink", "amount": 9})
    assert message.result(30).status == "SUCCESS"
    [reason] = (entry.error for entry in message.state().history if entry.status == "SKIPPED")
    page = operator.get(f"/pipelines/purchasing/messages/{message.id}")
    assert f"ms {reason}" in words(page)


def test_the_demo_pays_a_purchase_as_it_was_amended(client):
    approvals = Company(client, purchasing_company.TENANT).approvals
    van = {"buyer": "paul", "what": "Van", "amount": 90_000}
    message = client.pipeline("purchasing").submit(van)
    id = eventually(lambda: message.state().approval_id)
    approvals.amend(id, actor="paul", data=van | {"amount": 1900})
    approvals.approve(id, 1, actor="marc", revision=2)
    approvals.approve(id, 2, actor="fiona", revision=2)
    assert message.result(30).output == {"amount": "1900", "approved_by": ["marc", "fiona"]}


def test_the_keys_that_hold_the_queue_are_named(client, operator):
    (uploads := client.pipeline("uploads")).stop()
    for key in ("acme", "acme", "globex"):
        uploads.submit(CUP, fairness_key=key)
    page = words(operator.get("/pipelines/uploads"))
    assert "acme Fairness key · validate 2 globex Fairness key · validate 1" in page


def test_a_payload_that_was_approved_has_no_editor(client, company, operator):
    company.publish(MANAGER)
    message = client.pipeline("approved").submit({"tenant": company.tenant, "item": "ketle"})
    company.approvals.approve(eventually(lambda: message.state().approval_id), 1, actor="marc")
    assert message.result(30).status == "FAILURE"
    page = operator.get(f"/pipelines/approved/dead-letters/{message.id}")
    assert "<textarea" not in page.text and "Replayed" in words(operator.press(page, "Replay"))


@pytest.mark.parametrize(
    ("name", "limit", "said"),
    [
        ("slower", "rate_limit", "its rate: 1 a second"),
        ("per-key", "rate_limit_per_key", "its rate for each key: 0.5 a second"),
    ],
)
def test_the_bottleneck_is_the_stage_that_decides_when_the_work_ends(
    client, operator, name, limit, said
):
    pipeline = client.pipeline(name)
    pipeline.submit_many([CUP] * 200, fairness_key="acme")
    eventually(lambda: pipeline.stages()[1].succeeded)
    first, second = pipeline.stages()
    assert first.pending > 10 * second.pending
    assert (pipeline.flow().bottleneck, pipeline.flow().limit) == ("second", limit)
    page = words(operator.get(f"/pipelines/{name}"))
    assert re.findall(r"(\w+) Bottleneck", page) == ["second"] and f"Limited by {said}" in page
    pipeline.stop(wait=0)


def test_a_key_opens_its_own_messages_and_so_does_a_flood_with_none(client, operator):
    (flooded := client.pipeline("flooded")).stop()
    plain = [one.id for one in flooded.submit_many([CUP] * 9)]
    keyed = [flooded.submit(CUP, fairness_key="a&b", ordering_key="K").id for _ in range(3)]
    page = operator.get("/pipelines/flooded")
    assert "No key Fairness key · only 9 a&b Fairness key · only 3" in words(page)
    assert listed(operator.follow(page, "No key")) == plain[::-1]
    assert listed(operator.follow(page, "a&amp;b")) == keyed[::-1]
    assert listed(operator.follow(page, ">K")) == keyed[:0:-1]


def test_a_stage_that_its_handler_paused_can_be_resumed(client, operator):
    (resting := client.pipeline("resting")).submit(CUP)
    eventually(lambda: resting.stages()[1].paused_until)
    held, page = resting.submit(CUP), operator.get("/pipelines/resting")
    assert "second Paused" in words(page)
    assert "You resumed second" in words(operator.press(page, "Resume"))
    eventually(lambda: "second" in {entry.stage for entry in held.state().history})


def test_pages_name_what_was_undone_and_what_stands(client, operator):
    shop = client.pipeline("shop")
    message = shop.submit({"item": "ketle", "refund": "fails"}, dedupe_key="order-9")
    assert message.result(30).status == "FAILURE"
    letter = operator.get(f"/pipelines/shop/dead-letters/{message.id}")
    said = words(letter)
    assert "as its undo failed charge Done, and not undone reserve, mail" in said
    assert "Dedupe key order-9" in said and "payload is discarded" not in said
    assert "what charge did will stand" in said and "becomes a dead letter again" in said
    group = words(operator.get("/pipelines/shop/bulk/delete?stage=charge:undo"))
    assert "1 is a failed undo" in group and "discarded" not in group
    listing = words(operator.get("/pipelines/shop/dead-letters?stage=charge:undo"))
    for page in (said, group, listing):
        assert "charge (its undo)" in page and ":undo" not in page
    assert operator.status("/pipelines/shop/dead-letters?stage=a:b") == 200
    operator.headers["Accept-Language"] = "fr"
    edited = operator.press(letter, "Replay", payload="{}")
    assert "pas modifiable ; rejouez-le tel quel" in words(edited)
    del operator.headers["Accept-Language"]

    operator.press(letter, "Yes, delete it")
    eventually(lambda: [one.stage for one in shop.dlq.peek()] == ["ship"])
    stands = "Undone reserve Still stands, as its undo failed charge Done, and not undone mail"
    for kind in ("messages", "dead-letters"):
        said = words(operator.get(f"/pipelines/shop/{kind}/{message.id}"))
        assert stands in said and "was undone" not in said


def test_what_stands_counts_a_maps_items(client, operator):
    lines = [CUP, CUP, CUP | {"refund": "fails"}, {"item": "ketle"}]
    message = (parcels := client.pipeline("parcels")).submit({"lines": lines})
    eventually(lambda: message.state().children == {"SUCCESS": 3, "FAILURE": 1})
    message.cancel()
    [refused] = eventually(lambda: parcels.dlq.peek(stage="pack.label:undo").items)
    parcels.dlq.delete(refused.message_id)
    assert message.result(30).status == "CANCELLED"
    assert (
        "Undone pack.label (3 items) Still stands, as its undo failed pack.label "
        "Done, and not undone pack.weigh (3 items)"
    ) in words(operator.get(f"/pipelines/parcels/messages/{message.id}"))


@pytest.mark.parametrize(("count", "is_cut"), [(1000, False), (1001, True)])
def test_what_stands_says_when_it_leaves_items_out(client, operator, count, is_cut):
    (parcels := client.pipeline("parcels")).stop("pack.label")
    message = parcels.submit({"lines": [CUP] * count})
    # `children` would also count the items that are not yet messages.
    eventually(lambda: parcels.count(stage="pack.label") == count)
    message.cancel()
    assert message.result(30).status == "CANCELLED"
    parcels.start("pack.label")
    page = words(operator.get(f"/pipelines/parcels/messages/{message.id}"))
    assert ("covers only 1,000 of its items" in page) == is_cut


def test_deleting_an_item_says_that_its_parent_fails_and_that_offers_no_edit(client, operator):
    message = (lines := client.pipeline("lines")).submit({"lines": [CUP, {"item": "ketle"}]})
    [item] = eventually(lambda: lines.dlq.peek().items)
    group = words(operator.get("/pipelines/lines/bulk/delete"))
    assert "1 is an item of a map. Its parent will fail" in group
    letter = operator.get(f"/pipelines/lines/dead-letters/{item.message_id}")
    assert "Item 2 of check" in words(letter) and "their parent fails" in words(letter)
    operator.press(letter, "Yes, delete it")
    assert message.result(30).status == "FAILURE"
    parent = operator.get(f"/pipelines/lines/dead-letters/{message.id}")
    assert "<textarea" not in parent.text and "without the missing items" in words(parent)
    group = words(operator.get("/pipelines/lines/bulk/replay"))
    assert "1 failed with ItemsMissing. It goes on without its missing items" in group
    operator.press(parent, "Replay")
    assert message.result(30).status == "PARTIAL_SUCCESS"


def test_an_edit_that_comes_too_late_is_quoted_and_not_replayed(client, operator):
    message = (orders := client.pipeline("orders")).submit({"item": "ketle", "quantity": 1})
    assert message.result(30).status == "FAILURE"
    stale = operator.get(f"/pipelines/orders/dead-letters/{message.id}")
    edit = edited(stale, '{"item": "teapot", "quantity": 7}')
    for payload, status in (({"item": "ketle", "quantity": 2}, "FAILURE"), (CUP, "SUCCESS")):
        orders.dlq.replay(message.id, payload)
        assert message.result(30).status == status
        refused = operator.press(stale, "Replay", edit)
        assert refused.is_client_error and refused.text.count("teapot") == 1
        assert re.search("Your edit, which was not replayed .{,30}teapot", words(refused))
        assert "Your edit" not in words(operator.press(stale, "Replay"))
    operator.headers["Accept-Language"] = "fr"
    assert "il a été rejoué ou supprimé" in words(operator.press(stale, "Replay"))


def test_a_group_that_is_already_gone_says_that_nothing_was_changed(client, operator):
    fail(client.pipeline("returns"), key="gone")
    ours, theirs = (operator.get("/pipelines/returns/bulk/delete?ordering_key=gone") for _ in "12")
    assert "1 dead letter deleted" in words(operator.press(theirs, "Delete 1"))
    assert "Nothing was changed" in words(operator.press(ours, "Delete 1"))


def test_a_stopped_pipeline_names_the_stages_that_its_start_leaves_paused(client, operator):
    (returns := client.pipeline("returns")).stop("enrich")
    returns.stop()
    page = operator.get("/pipelines/returns")
    assert "does not resume what was paused: enrich." in words(page)
    assert "enrich Paused" in words(operator.press(page, "Start"))
    returns.start("enrich")


def test_cancelling_an_item_says_what_becomes_of_its_parent(client, operator):
    message = (parcels := client.pipeline("parcels")).submit({"lines": [CUP, {"item": "ketle"}]})
    eventually(lambda: message.state().children == {"SUCCESS": 1, "FAILURE": 1})
    [item] = parcels.dlq.peek(parent_id=message.id)
    parcels.stop()
    parcels.dlq.replay(item.message_id)
    page = operator.get(f"/pipelines/parcels/messages/{item.message_id}")
    assert "their parent fails" in words(page) and "other items did is then undone" in words(page)
    operator.press(page, "Yes, cancel this message")
    parcels.start()
    assert message.result(30).status == "FAILURE"
    parent = words(operator.get(f"/pipelines/parcels/messages/{message.id}"))
    assert "ItemsMissing" in parent and "Undone pack.label (2 items)" in parent


def test_a_message_that_is_cancelled_and_not_yet_undone_offers_no_cancel(client, operator):
    message = check_out(client, "cup")
    eventually(lambda: message.state().signal_key)
    (checkout := client.pipeline("checkout")).stop()
    page = operator.get(f"/pipelines/checkout/messages/{message.id}")
    undoing = words(operator.press(page, "Yes, cancel this message"))
    checkout.start()
    assert "being undone" in undoing and "Cancel this message" not in undoing


def test_a_limit_is_shown_beside_the_codes_and_a_stale_form_undoes_no_other(client, operator):
    page = operator.follow(operator.get("/pipelines/keyed"), "Limits of enrich")
    client.pipeline("keyed", actor="ana").configure("enrich", queue_size=500)
    assert "Calls at once: it must be 1 or more" in words(
        operator.press(page, "Save", concurrency=0)
    )
    saved = operator.press(page, "Save", concurrency=9)
    assert "Calls at once 9 4 just now with the key" in words(saved)
    assert "Messages that may wait 500 10,000 just now by ana" in words(saved)
    operator.press(saved, "Save", concurrency="", queue_size="")
    assert client.pipeline("keyed").stages()[1].overrides == {}
    assert "Calls at once 9 → As in the code" in words(operator.get("/pipelines/keyed/changes"))


def test_a_schedule_is_made_backfilled_and_removed(client, operator):
    fast, listing = client.pipeline("fast"), operator.get("/pipelines/fast/schedules")
    typed = {"schedule": "acme", "cron": "0 7 1 1 *", "time_zone": "Asia/Tokyo"}
    typed["payload"] = json.dumps(CUP)
    refused = operator.press(listing, "Add the schedule", typed, cron="0 7 31 2 *")
    assert "Timetable: write five cron fields" in words(refused) and "Asia/Tokyo" in refused.text
    page = operator.press(listing, "Add the schedule", typed)
    assert operator.press(listing, "Add the schedule", typed).status_code == 409
    span = {"from": "2020-01-01T07:00", "until": "2022-01-01T06:59"}
    assert "may have run already" in words(operator.press(page, "Count the ticks", span))
    counted = operator.press(page, "Count the ticks", span, force="on")
    assert "2 ticks submitted" in words(operator.press(counted, "Submit the ticks"))
    assert fast.find("schedule/fast/acme-2019-12-31T22:00:00Z")
    page = operator.press(page, "Save", cron="@every 1s")
    eventually(lambda: fast.schedule("acme").last_status == "SUCCESS")
    assert "acme Paused" in words(operator.press(page, "Pause"))
    assert listed(operator.get(listing.url)) == [fast.schedule("acme").last_message_id]
    assert "Schedule acme is removed" in words(operator.press(page, "Yes, remove it"))
    assert operator.press(page, "Save").status_code == 404
    assert "Past ticks submitted acme" in words(operator.get("/pipelines/fast/changes"))


def test_a_timeline_names_who_replayed_and_a_viewer_reads_it_all(site, client, operator, browse):
    message = fail(client.pipeline("returns"))
    path = f"/pipelines/returns/dead-letters/{message.id}"
    operator.press(operator.get(path), "Replay")
    message.result(30)
    viewer = browse().enter(client.operator_link(site.key("pipelines:read")))
    letter = viewer.get(path)
    assert "ketle" in words(letter).partition("Payload")[2] and "Delete" not in words(letter)
    assert re.search("Replayed [^·]*· with the key", words(viewer.follow(letter, "its timeline")))
