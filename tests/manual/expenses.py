"""Uses the example web application with a given Python, such as an installed wheel's."""

import re
import subprocess

from tests.console.forms import Browser
from tests.readme import clean_env, local_stack, new_ports
from tests.servers import eventually, free_port

MODULE = "ecluse.examples.expenses"


def follow_expenses(python, folder, issuer):
    url, log = f"http://127.0.0.1:{(port := free_port())}", folder / "web.log"
    env = {"ECLUSE_URL": f"{url}/ecluse", "ECLUSE_OIDC_ISSUER": issuer}
    env |= {"ECLUSE_OIDC_CLIENT_ID": "ecluse", "ECLUSE_OIDC_CLIENT_SECRET": "secret"}
    command = [python, "-m", "uvicorn", f"{MODULE}:api", "--port", str(port)]
    with (
        local_stack(python, folder, "dev", f"{MODULE}:app", *new_ports()),
        log.open("w") as out,
        subprocess.Popen(command, cwd=folder, env=clean_env() | env, stdout=out, stderr=out) as web,
        Browser(base_url=url, follow_redirects=True, timeout=60) as bob,
    ):
        try:
            eventually(lambda: "running on" in log.read_text() or web.poll() is not None, 60)
            bob.post("/claims", json={"employee": "ana", "amount": "84.50"}).raise_for_status()
            claims = {"email": "bob@example.com", "email_verified": True}
            bob.put(f"{issuer}/users/bob", json=claims).raise_for_status()
            bob.post(bob.get("/ecluse/console/oidc").url, data={"sub": "bob"}).raise_for_status()
            inbox = eventually(lambda: "Expenses" in (p := bob.get("/ecluse/console/")).text and p)
            bob.press(bob.follow(inbox, "Expenses"), "Approve").raise_for_status()
            eventually(lambda: "claims pay" in (folder / "stack.log").read_text())
        finally:
            web.kill()
            print(printed := log.read_text() + (folder / "stack.log").read_text())
    [trace] = re.findall(r"trace (\w+) POST /claims", printed)
    assert sorted(re.findall(f"trace {trace} (.+)", printed)) == [
        "POST /claims",
        "claims pay",
        "claims sign-off",
        "claims sign-off wait",
        "submit claims",
    ]
