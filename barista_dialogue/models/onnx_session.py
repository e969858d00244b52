"""Opens ONNX Runtime on one CPU thread, with its telemetry off."""

import os
from collections.abc import Mapping
from typing import Any


def open_session(model: bytes, weights: Mapping[str, Any]) -> Any:
    """`model` is a serialised graph, and `weights` are its external tensors, which get copied.

    A session keeps its graph's bytes, so weights inside them would take their memory twice.
    """
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # It is read on import.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # For one short sentence, threads mostly wait for each other, the more so on a busy robot.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(one) for one in weights.values()]
    options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
