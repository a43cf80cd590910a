"""Public holidays, by country and region."""

from datetime import date

import pytest
from holidays import list_supported_countries
from pydantic import ValidationError

from ecluse.approvals.directory.calendar import Calendar


def test_every_region_that_has_a_name_for_a_code_is_known():
    regions = list_supported_countries(include_aliases=False).items()
    named = [f"{country}-{one}" for country, all in regions for one in all if one != one.upper()]
    assert "DE-Augsburg" in named
    assert [Calendar(country=code).country for code in named] == named


@pytest.mark.parametrize(
    "code, works", [("DE-Augsburg", False), ("de-augsburg", False), ("de-by", True)]
)
def test_a_region_has_its_own_holidays_in_any_case(code, works):
    peace_festival = date(2028, 8, 8)
    assert Calendar(country=code).is_working_day(peace_festival) is works


def test_an_unknown_region_is_refused():
    with pytest.raises(ValidationError, match="no public holidays are known for 'DE-Atlantis'"):
        Calendar(country="DE-Atlantis")
