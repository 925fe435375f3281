#!/usr/bin/env bash
# Set up a virtual environment with every extra, and run the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v chromium chromium-browser google-chrome >/dev/null; then
    if command -v apt-get >/dev/null && [ "$(id -u)" = 0 ]; then
        apt-get update -q && apt-get install -y -q chromium
    else
        echo "Chromium is not on the PATH, so the browser tests will be skipped." >&2
    fi
fi

python3 -m venv .venv-test
.venv-test/bin/pip install --quiet --no-compile --editable ".[test]"
.venv-test/bin/pytest -q "$@"
