import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

from tests.console.forms import Browser
from tests.manual.pages import save
from tests.readme import clean_env, code_blocks, local_stack, new_ports
from tests.servers import eventually

PAGE = "docs/tutorial.md"


def type_in(session, folder):
    """Run each command, which must print what the page shows. Gives the last one's output."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {"cwd": folder, "env": clean_env() | {"PATH": path}, "text": True, "timeout": 60}
    for command, shown in re.findall(r"^\$ (.+)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        printed = subprocess.check_output(command, shell=True, **options)
        printed = re.sub(r" +\n", "\n", printed)
        assert re.fullmatch(re.escape(shown).replace("…", ".+"), printed), printed
    return printed


def test_the_tutorial_works(tmp_path):
    handlers, plain, try_it, claim, company, approved = code_blocks(PAGE, "python")
    lunch, taxi, outage, replay, hiring, hotel = code_blocks(PAGE, "console")
    _, dev = code_blocks(PAGE, "sh")
    for block in (handlers, plain, try_it, claim, company):
        save(block, tmp_path)
    type_in(lunch, tmp_path)
    with (
        local_stack(sys.executable, tmp_path, *dev.split()[1:], *new_ports()),
        Browser(follow_redirects=True, timeout=60) as bob,
        ThreadPoolExecutor() as terminal,
    ):
        link = type_in(taxi + outage + replay + hiring, tmp_path)
        inbox = bob.post(link.strip()).url
        save(approved, tmp_path)
        eventually(lambda: (tmp_path / "stack.log").read_text().count("worker ready") == 2, 60)
        claiming = terminal.submit(type_in, hotel, tmp_path)
        found = eventually(lambda: re.search(r"/console/requests/[\w-]+", bob.get(inbox).text), 60)
        page = bob.get(inbox.join(found[0]))
        assert "hotel" in page.text and not claiming.done()
        approve = unescape(re.search(r'formaction="([^"]+approve)"', page.text)[1])
        bob.submit(page.url, inbox.join(approve)).raise_for_status()
        claiming.result()
