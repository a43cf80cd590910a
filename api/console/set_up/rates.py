"""The tenant's currency and exchange rates."""

from decimal import Decimal

from fastapi import APIRouter, Response

from ecluse.api.console import data
from ecluse.api.console.access import Administrator
from ecluse.api.console.set_up import entry_form
from ecluse.api.console.wording import within
from ecluse.approvals.model.money import is_currency
from ecluse.errors import Invalid
from ecluse.language.texts import _
from ecluse.operations.approvals.tenant import based_on

router = APIRouter()


@router.get("/rates")
async def rates(visit: Administrator) -> Response:
    stored = await visit.directory.rates()
    by_code = sorted(stored.rates.items()) if stored else []
    lines = [f"{code} {data.as_typed(rate)}" for code, rate in by_code]
    entry = entry_form.fill(
        visit, stored, {"base": stored.base if stored else None, "rates": lines}
    )
    return await visit.render("set_up/rates.html", entry=entry)


@router.post("/rates")
async def save(visit: Administrator) -> Response:
    with visit.keeping_form():
        base, typed = (visit.typed("base") or "").upper(), _typed_rates(visit.typed("rates") or "")
        await based_on(visit.directory, visit.form.get("based_on", "")).set_rates(base, typed)
        return visit.redirect(
            "/rates", _("Saved. Requests that are already made keep their rates.")
        )
    return await rates(visit)


def _typed_rates(text: str) -> dict[str, Decimal]:
    """Read lines such as `USD 0.92`."""
    found: dict[str, Decimal] = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        code, number = line[:3].upper(), line[3:].lstrip(" \t=:;")
        with within(line[:40]):
            if not is_currency(code):
                raise Invalid(_("write a currency's code, such as EUR"))
            if code in found:
                raise Invalid(_("this currency is there twice"))
            found[code] = Decimal(data.typed_number(number))
            if found[code] <= 0:
                raise Invalid(_("it must be more than {gt}", gt=0))
    return found
