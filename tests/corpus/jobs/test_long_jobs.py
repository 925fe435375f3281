import errno
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from distributed import Client, LocalCluster

from metaphrase.corpus import read_results
from metaphrase.corpus.jobs import cluster, journal, signature
from metaphrase.options import Options

_reference = {}


@pytest.fixture
def job(run, long_file):
    """The arguments of a job, and what one uninterrupted process writes for it."""
    arguments = ["analyze", "long.txt", "--lines", "--input-format", "jsonl"]
    long_file.write_text("".join(f'{{"text": "{line}"}}\n' for line in long_file.read_text().splitlines()))
    if not _reference:
        _reference["out"] = run(*arguments, "--format", "jsonl").out
    return arguments, _reference["out"]


def fill_disk(monkeypatch, after):
    append = journal.Journal.append

    def failing(self, data, failed):
        if self.items == after:
            self.file.write(data[:20])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        append(self, data, failed)

    monkeypatch.setattr(journal, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(journal.Journal, "append", failing)


def test_a_killed_run_resumes(run, job):
    arguments, expected = job
    with subprocess.Popen([sys.executable, "-m", "metaphrase", *arguments, "-o", "out.jsonl"]) as process:
        while process.poll() is None and not Path("out.jsonl.checkpoint").exists():
            time.sleep(0.005)
        process.kill()
    assert not Path("out.jsonl").exists()
    assert "resuming" in run(*arguments, "-o", "out.jsonl").err[0]
    assert Path("out.jsonl").read_bytes() == expected
    assert sorted(os.listdir()) == ["long.txt", "out.jsonl"]


@pytest.mark.parametrize(("command", "kind"), [("analyze", "jsonl"), ("analyze", "csv"), ("rewrite", "jsonl")])
def test_a_full_disk_loses_and_doubles_nothing(run, table, monkeypatch, command, kind):
    table.write_text("bad\n" + table.read_text())
    run(command, table, "-o", f"whole.{kind}")
    with monkeypatch.context() as patch:
        fill_disk(patch, after=3)
        result = run(command, table, "-o", f"out.{kind}")
    assert result.status == 1 and "No space left" in result.err[-1] and not Path(f"out.{kind}").exists()
    result = run(command, table, "-o", f"out.{kind}")
    assert result.status == 3 and "resuming" in result.err[0]
    assert Path(f"out.{kind}").read_bytes() == Path(f"whole.{kind}").read_bytes()


@pytest.mark.parametrize("options", [["--threshold", "0.9"], []])
def test_other_options_or_input_start_anew(run, table, monkeypatch, options):
    with monkeypatch.context() as patch:
        fill_disk(patch, after=3)
        run("analyze", table, "-o", "out.jsonl")
    if not options:
        table.write_text(table.read_text().replace("Critics", "Rivals"))
    assert "starting anew" in run("analyze", table, "-o", "out.jsonl", *options).err[0]
    assert Path("out.jsonl").read_bytes() == run("analyze", table, "--format", "jsonl", *options).out


def test_two_runs_cannot_share_an_output(run, table, tmp_path):
    with journal.Journal(tmp_path / "out.jsonl", None):
        assert "another run" in run("analyze", table, "-o", "out.jsonl").err[0]
    assert run("analyze", table, "-o", "out.jsonl").status == 0
    assert len(list(read_results("out.jsonl"))) == 5


def test_two_workers_write_what_one_process_does(job):
    arguments, expected = job
    command = [sys.executable, "-m", "metaphrase", *arguments, "--workers", "2", "--format", "jsonl"]
    result = subprocess.run(command, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout == expected


def test_a_cluster_survives_a_killed_worker(run, job, monkeypatch):
    arguments, expected = job
    monkeypatch.setattr(cluster, "BATCH_CHARACTERS", 2000)
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as local, Client(local) as client:
        victim, killed_mid_run = psutil.Process(next(iter(client.run(os.getpid).values()))), []

        def kill():
            deadline = time.monotonic() + 120
            while not Path("out.jsonl.checkpoint").exists() and time.monotonic() < deadline:
                time.sleep(0.005)
            victim.kill()
            killed_mid_run.append(not Path("out.jsonl").exists())

        killer = threading.Thread(target=kill)
        killer.start()
        result = run(*arguments, "--scheduler", local.scheduler_address, "-o", "out.jsonl")
        killer.join()
    assert (result.status, killed_mid_run) == (0, [True])
    assert Path("out.jsonl").read_bytes() == expected


def test_the_lock_on_windows(run, table, monkeypatch):
    def locking(*_):
        raise PermissionError(errno.EACCES, "locked")

    monkeypatch.setattr(journal, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_NBLCK=2))
    assert "another run" in run("analyze", table, "-o", "out.jsonl").err[0]


@pytest.mark.parametrize("library", ["numpy", "onnxruntime", "tokenizers"])
def test_a_librarys_version_is_part_of_the_signature(monkeypatch, library):
    before, version = signature.signature(Options()), signature.version
    monkeypatch.setattr(signature, "version", lambda name: "0" if name == library else version(name))
    assert signature.signature(Options()) != before


def test_ctrl_c_with_workers_is_one_line_and_the_home_folder_stays_empty(long_file, tmp_path):
    (home := tmp_path / "home").mkdir()
    own = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    command = [sys.executable, "-m", "metaphrase", "analyze", long_file, "--lines", "--workers", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A test run in a shell's background ignores Ctrl-C, and its children would inherit that.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, env=own | {"HOME": str(home)}, start_new_session=True, **pipes) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b"metaphrase: interrupted\n"
    assert process.returncode == 130
    assert list(home.iterdir()) == []
