"""The demo's company."""

from examples import demo, leave, purchasing_company, purchasing_contract


def test_anyone_in_it_can_ask_for_a_purchase_leave_or_a_contract(new_site):
    with new_site("sqlite") as site, site.client() as client:
        leave.set_up(client)
        purchasing_company.set_up(client)
        for people in (purchasing_contract.PEOPLE, demo.COLLEAGUES):
            client.directory(leave.TENANT).load(people)
        circuits = client.circuits(leave.TENANT)
        circuits.publish("contract", purchasing_contract.CIRCUIT)
        for key in ("purchase", "leave", "contract"):
            report = circuits.dry_run(circuits.get(key), key=key)
            assert (report.people, report.finds_nobody, report.decided_by_one) == (19, [], [])
