"""Get PostgreSQL from conda-forge, if it is not installed."""

import shutil
import subprocess

from tests.servers import ROOT, postgres_programs

if postgres_programs() is None and shutil.which("micromamba"):
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", ROOT / ".tools/postgresql"]
    subprocess.run([*create, "--override-channels", "--channel", "conda-forge", "postgresql"])
if postgres_programs() is None:
    print("PostgreSQL is not installed and micromamba could not get it: its tests cannot run.")
