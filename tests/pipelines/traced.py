"""A pipeline that gives the files whose code its worker has run since the last message."""

import os
import sys
import threading

from ecluse import App, Pipeline

files = set()


def note_file(frame, event, _):
    if event == "call":
        files.add(frame.f_code.co_filename)


def take_files(_=None):
    return [files.pop() for _ in range(len(files))]


app = App([Pipeline("plain").stage("a", take_files).stage("b", lambda found: found)])

if os.environ.get("TEST_TRACED"):
    threading.setprofile(note_file)
    sys.setprofile(note_file)
