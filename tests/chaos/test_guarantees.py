"""docs/guarantees.md stays tied to the tests."""

import re

from tests.servers import ROOT


def test_every_test_that_the_guarantees_name_exists():
    page = (ROOT / "docs/guarantees.md").read_text()
    links = re.findall(r"\[`(test_\w+)`\]\(\.\./(\S+?)\)", page)
    assert len(links) == page.count("`test_") > 0
    assert [name for name, path in links if f"def {name}(" not in (ROOT / path).read_text()] == []
