"""Runs `ecluse` in forks of a process that has imported it, which spares each start a second."""

import multiprocessing
import os
import runpy
import signal
import subprocess
import sys

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    [
        "ecluse.cli.main",
        "ecluse.db.postgresql",
        "ecluse.runtime.api",
        "ecluse.runtime.processes",
        "ecluse.runtime.worker",
        "sqlalchemy.dialects.sqlite",
        "uvicorn.protocols.http.auto",
        "uvicorn.protocols.websockets.auto",
    ]
)


class Fork:
    """What tests use of `subprocess.Popen`."""

    def __init__(self, args, env, log, cwd):
        self._process = _forks.Process(target=_run, args=(args, env, log, cwd))
        self._process.start()
        self.args, self.pid = args, self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self._process.kill()


def _run(args, env, log, cwd):
    with log.open("a") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    sys.stdout.reconfigure(line_buffering=True)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    multiprocessing.set_start_method(None, force=True)  # Handlers get the platform's own.
    sys.argv[1:] = args
    runpy.run_module("ecluse", run_name="__main__")
