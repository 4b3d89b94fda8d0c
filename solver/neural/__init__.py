"""The networks: fetching and converting models, and running them in ONNX Runtime."""

import os

# ONNX Runtime's own builds report usage to Microsoft unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
