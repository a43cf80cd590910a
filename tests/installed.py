"""Install a wheel and a git URL outside the checkout, and use each as a new user would."""

import subprocess
import sys
import tempfile
from pathlib import Path

from ecluse.runtime.temporal_program import find_temporal
from tests.readme import follow_demo, follow_readme
from tests.servers import ROOT


def run(*command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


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
        run(*pip, "uninstall", "--yes", "ecluse")
        print(f"Installed from {name}: the README and the demo work.")
