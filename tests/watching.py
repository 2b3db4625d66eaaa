"""Runs `evalhouse build --watch` for a test or a benchmark."""

import subprocess
import sys
import time
from contextlib import contextmanager

import psutil

import evalhouse


def until(condition, seconds=180):
    """Waits for a true value, and returns it. A warehouse that is not there yet counts as false."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if value := condition():
                return value
        except evalhouse.EvalhouseError as error:
            if "There is no warehouse" not in str(error):
                raise
        assert time.monotonic() < deadline, "It never came to pass."
        time.sleep(0.05)


class Watch:
    def __init__(self, folder, *arguments):
        self.log = folder / "watch.log"
        command = [sys.executable, "-m", "evalhouse", "build", "--watch", *map(str, arguments)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)

    def says(self, words):
        return until(lambda: words in self.log.read_text() or self._fail_if_ended())

    def family(self):
        """It, dbt and Great Expectations."""
        return [(own := psutil.Process(self.process.pid)), *own.children(recursive=True)]

    def _fail_if_ended(self):
        assert self.process.poll() is None, self.log.read_text()


@contextmanager
def watching(folder, *arguments):
    watch = Watch(folder, *arguments)
    try:
        yield watch
    finally:
        watch.process.kill()
        watch.process.wait()
        print(watch.log.read_text(), file=sys.stderr)
