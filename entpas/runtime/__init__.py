"""Runs an exported model on ONNX Runtime and numpy, for either language."""

import os

# Unless these are set before they are imported, ONNX Runtime uploads events and keeps a device id in the home folder,
# and the hub's client describes this machine's software as it downloads. `import entpas` comes through here.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
