"""ONNX Runtime, with its telemetry off. Import it from here: the switch must be set before the library loads."""

import os

# Worker processes inherit it. Without it, the library stores a device id under the home folder and uploads events.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # for a program that imported the library first

__all__ = ["onnxruntime"]
