"""The apps that these tests' workers run. Files in the site's folder steer and observe them."""

import os
from pathlib import Path

from ecluse import App, Department, Person
from examples.leave import settle_leave
from tests.approvals.company import PEOPLE


def folder():
    return Path(os.environ["TEST_FOLDER"])


def note(subscriber, event):
    with (folder() / f"{subscriber}-{event.tenant}").open("a") as file:
        print(event.id, file=file)


async def steady(event):
    note("steady", event)


def flaky(event):
    if (folder() / f"broken-{event.tenant}").exists():
        raise RuntimeError("the ledger is down")
    note("flaky", event)


subscribed = App(on_event={"steady": steady, "flaky": flaky, "leave": settle_leave})


class HrSystem:
    def __init__(self, place=None):
        self._place = place

    def _people(self):
        place = self._place or folder()
        if (place / "hr-down").exists():
            raise ConnectionError("the HR system is down")
        left = {path.name.removeprefix("left-") for path in place.glob("left-*")}
        return {person["id"]: Person(**person) for person in PEOPLE if person["id"] not in left}

    def person(self, tenant, id):
        return self._people().get(id.lower())

    async def department(self, tenant, id):
        return Department(id=id, head="dan")

    async def holders(self, tenant, role):
        return [person for person in self._people().values() if role in person.roles]


own_directory = App(directory=HrSystem())
