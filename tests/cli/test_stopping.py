"""A command that is stopped says nothing, and leaves no worker and no file behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")
ROOT = Path(__file__).parents[2]
SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"]


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    started = []

    def start(command, closed=(), stdout=subprocess.PIPE):
        def prepare():
            for name in SIGNALS:  # A test runner in the background passes on its deafness.
                signal.signal(getattr(signal, name), signal.SIG_DFL)
            for descriptor in closed:
                os.close(descriptor)

        process = subprocess.Popen(
            [sys.executable, "-S", "-m", "knnref", *command.split()],
            env={**os.environ, "PYTHONPATH": str(ROOT)},
            stdout=stdout,
            stderr=subprocess.PIPE,
            preexec_fn=prepare,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process, suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def test_a_closed_pipe(start):
    reader, writer = os.pipe()
    os.close(reader)
    process = start("demo", stdout=writer)
    os.close(writer)
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_closed_standard_output(start):
    process = start("demo", closed=[1])
    assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("closed", [[0], [1], [2], [0, 1, 2]], ids=str)
def test_a_file_is_written_whatever_stream_is_closed(start, closed):
    process = start("predict credit credit --target responded -k 3 -o out.csv", closed)
    assert (process.communicate()[0], process.returncode) == (b"", 0)
    assert len(Path("out.csv").read_text().splitlines()) == 7


@pytest.mark.parametrize("name", SIGNALS)
def test_a_signal_while_reading(start, name):
    os.mkfifo("new.csv")
    process = start("predict credit new.csv --target responded -k 3 -o out.csv")
    # Opens once knnref reads. Closing it ends a read that began just after the signal.
    with open("new.csv", "w"):
        process.send_signal(number := getattr(signal, name))
    assert (process.communicate(), process.returncode) == ((b"", b""), 128 + number)
    assert os.listdir() == ["new.csv"]


def members(group):
    listed = subprocess.run(["ps", "-A", "-o", "pgid="], capture_output=True, text=True).stdout
    return listed.split().count(str(group))


@pytest.mark.parametrize(
    "send, name",
    [("kill", "SIGTERM"), ("killpg", "SIGTERM"), ("killpg", "SIGINT")],
    ids=["kill", "kill all", "Ctrl-C"],
)
def test_a_signal_while_workers_run(start, send, name):
    rows = [[(row * row * prime) % 1009 for prime in range(3, 33)] for row in range(2500)]
    lines = [",".join(map(str, [*row, n % 2])) + "\n" for n, row in enumerate(rows)]
    Path("t.csv").write_text("".join(lines))
    Path("new.csv").write_text("".join(lines) * 20)
    process = start("predict t.csv new.csv --target 31 -k 25 --jobs 2 -o out.csv")
    while members(process.pid) < 3:
        assert process.poll() is None
        time.sleep(0.01)
    time.sleep(0.1)  # Python drops a signal's exception if it comes in the midst of a fork.
    getattr(os, send)(process.pid, number := getattr(signal, name))
    # The pipes close only once every worker has ended too.
    assert (process.communicate(timeout=30), process.returncode) == ((b"", b""), 128 + number)
    assert sorted(os.listdir()) == ["new.csv", "t.csv"]
