"""Install a wheel and a git URL outside the checkout, and use each as a new user would."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from ecluse.runtime.temporal_program import find_temporal
from tests.manual.expenses import follow_expenses
from tests.readme import follow_demo, follow_readme
from tests.servers import ROOT, eventually, free_port


def run(*command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def independent_provider(folder):
    """oidc-provider-mock needs an older Authlib than ours, and so an environment of its own."""
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--quiet", "oidc-provider-mock==0.3.4", "authlib<1.7")
    command, log = [folder / "bin/oidc-provider-mock", "--port", str(free_port())], folder / "log"
    with log.open("w") as output, subprocess.Popen(command, stderr=output) as provider:
        try:
            eventually(lambda: "running on" in log.read_text())
            yield f"http://127.0.0.1:{command[-1]}"
        finally:
            provider.kill()


with tempfile.TemporaryDirectory() as temporary:
    folder = Path(temporary)
    python = folder / "venv/bin/python"
    pip = [python, "-m", "pip", "--disable-pip-version-check"]
    run(sys.executable, "-m", "venv", folder / "venv")
    python.with_name("temporal").symlink_to(find_temporal())
    run("git", "clone", "--quiet", ROOT, folder / "clone")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, folder / "clone")
    sources = {"wheel": next(folder.glob("*.whl")), "git": f"git+file://{folder / 'clone'}"}
    for name, source in sources.items():
        run(*pip, "install", "--constraint", ROOT / "constraints.txt", source)
        (here := folder / name).mkdir()
        follow_readme(python, here)
        follow_demo(python, here)
        if name == "wheel":
            run(*pip, "install", "--constraint", ROOT / "constraints.txt", f"{source}[otel]")
            (here := folder / "expenses").mkdir()
            with independent_provider(folder / "provider") as issuer:
                follow_expenses(python, here, issuer)
        run(*pip, "uninstall", "--yes", "ecluse")
        print(f"Installed from {name}: the README and the demo work.")
