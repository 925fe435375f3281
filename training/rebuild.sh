#!/usr/bin/env bash
# Build the shipped model from the research data and the labels. With --base, first build the base network too.
# Each long step resumes where it stopped. docs/training.md lists what must be installed.
set -euo pipefail
cd "$(dirname "$0")/.."

# Keep freed memory and compiled kernels; without these a training step takes twice as long.
export MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_MAX_=0 MALLOC_TOP_PAD_=200000000
export LRU_CACHE_CAPACITY=20000 ONEDNN_PRIMITIVE_CACHE_CAPACITY=30000

if [ "${1:-}" = --base ]; then
    python -m training.label_syntax
    [ -f training/weights/teacher.safetensors ] || python -m training.teacher
    python -m training.label_metaphors
    python -m training.label_substitutes
    python -m training.student
    python -m training.ship --name student --base
    python -m training.candidates
fi
python -m training.noticing.train --epochs 4
python -m training.ship
python -m training.heads
python -m evaluation.report
