import re
import signal
import subprocess
import sys
import time

import httpx
import pytest
from stand_in import SPEECH

from metaphrase.web.server import listen

COMMAND = [sys.executable, "-m", "metaphrase", "serve"]


def test_it_serves_on_loopback_with_the_given_options_and_logs_nothing():
    arguments = ["--port", "0", "--threshold", "0", "--idioms", "keep"]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            [url] = re.findall(r"http://127\.0\.0\.1:\d+", server.stderr.readline())
            record = httpx.post(f"{url}/api/analyze", json={"text": "We sat down."}, timeout=60, trust_env=False).json()
        finally:
            server.send_signal(signal.SIGINT)
        assert "".join(server.communicate()).strip() == ""
    assert [metaphor["text"] for metaphor in record["metaphors"]] == ["We", "sat", "down"]
    assert record["settings"]["idioms"] == "keep"


@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_stops_it_quietly_in_the_middle_of_a_novel(presses):
    with subprocess.Popen([*COMMAND, "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            [url] = re.findall(r"http://127\.0\.0\.1:\d+", server.stderr.readline())
            body = {"text": f"{SPEECH}\n" * 20}
            with httpx.stream("POST", f"{url}/api/view", json=body, timeout=60, trust_env=False) as answer:
                parts = answer.iter_lines()
                next(parts)
                for _ in range(presses):
                    server.send_signal(signal.SIGINT)
                    time.sleep(0.1)
                with pytest.raises(httpx.TransportError):  # the answer breaks off
                    list(parts)
            assert (server.communicate(timeout=30)[1], server.returncode) == ("", 130)
        finally:
            server.kill()


def test_a_busy_port_gives_one_line():
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        result = subprocess.run([*COMMAND, "--port", str(port)], capture_output=True, text=True, timeout=120)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert f"port {port} is in use" in line and "--port" in line


def test_a_missing_extra_gives_one_line():
    script = "import sys; sys.modules['uvicorn'] = None; from metaphrase.cli import main; main()"
    command = [sys.executable, "-c", script, "serve", "--port", "0"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "pip install" in line and "[serve]" in line
