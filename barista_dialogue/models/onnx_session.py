"""Opens ONNX Runtime on one CPU thread, with its telemetry off."""

import os
from typing import Any


def open_session(model: bytes | str) -> Any:
    """`model` is a serialised graph, or the path of one."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # It is read on import.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # For one short sentence, threads mostly wait for each other, the more so on a busy robot.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
