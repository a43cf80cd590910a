import shutil
import subprocess
from pathlib import Path

from tests.conftest import missing


def test_each_alert_fires_when_it_should_and_not_before():
    promtool = shutil.which("promtool") or missing("promtool")
    cases = Path(__file__).with_name("alerts_test.yml")
    done = subprocess.run([promtool, "test", "rules", cases], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
