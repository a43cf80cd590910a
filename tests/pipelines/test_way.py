"""The architecture page names each file that a plain message crosses, and no other."""

import re
import sys
from pathlib import Path

from tests.pipelines import traced
from tests.servers import ROOT

PAGE = (ROOT / "docs/architecture.md").read_text()


def linked_under(heading):
    section = PAGE.partition(f"# {heading}\n")[2].partition("\n#")[0]
    return {(ROOT / "docs" / link).resolve() for link in re.findall(r"\]\((\.\./.*?)\)", section)}


def test_a_plain_message_crosses_the_files_that_the_page_names(site):
    site.worker("tests.pipelines.traced:app", TEST_TRACED="1")
    plain, way = site.client(traced.app).pipeline("plain"), linked_under("A message's way")
    sources = [ROOT.resolve() / top for top in ("ecluse", "workflows", "activities")]

    def is_in(file, places):
        return any(file.is_relative_to(place) for place in places)

    def cross():
        sys.setprofile(traced.note_file)
        try:
            names = plain.submit({"n": 1}).result(30).output
        finally:
            sys.setprofile(None)
        files = {Path(name).resolve() for name in [*names, *traced.take_files()] if name[0] != "<"}
        return {f for f in files if is_in(f, sources) and not is_in(f, linked_under("Plumbing"))}

    cross()  # It has no message before it.
    # The worker's other loops run beside some messages.
    crossed = cross()
    for _ in range(30):
        if (crossed := crossed & cross()) <= way:
            break
    assert crossed == way
    assert len(way) <= 19
