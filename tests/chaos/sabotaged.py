"""The same app on an engine broken in three ways, which the checker has to notice."""

from dataclasses import replace
from unittest.mock import patch

from ecluse.activities.claim_run import ClaimRun
from ecluse.approvals.rules.staffing import _Seating
from ecluse.runtime.delivery.feeding import _Delivery
from tests.chaos.app import app

__all__ = ["app"]

_build = _Delivery.__init__


def _skip_an_event(self, services, handle):
    _build(self, services, lambda event: handle(replace(event, id=1) if event.id == 3 else event))


patch.object(ClaimRun, "_chain", lambda *_: None).start()
patch.object(_Seating, "_votes_missing", lambda *_: 1).start()
patch.object(_Delivery, "__init__", _skip_an_event).start()
