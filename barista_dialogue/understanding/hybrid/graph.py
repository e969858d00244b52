"""Writes an ONNX graph step by step. A value is the name of a step's result."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from barista_dialogue.compute.onnx_session import open_session
from barista_dialogue.understanding.hybrid.encoding import Floats

_FUSED = "com.microsoft"


class Graph:
    def __init__(self) -> None:
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(_FUSED, 1)]
        empty = helper.make_graph([], "encoder", [], [])
        self._model = helper.make_model(empty, opset_imports=versions, ir_version=9)
        self._graph = self._model.graph
        self._matrices: dict[str, NDArray[Any]] = {}

    def input(self, name: str) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
        return name

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        result = f"step{len(self._graph.node)}"
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        self._graph.node.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def fused(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """Add one of ONNX Runtime's own operators."""
        return self.add(operator, *inputs, domain=_FUSED, **attributes)

    def split(self, states: str, count: int) -> list[str]:
        parts = [f"{states}.{number}" for number in range(count)]
        node = helper.make_node("Split", [states], parts, axis=-1, num_outputs=count)
        self._graph.node.append(node)
        return parts

    def product(self, states: str, weight: Floats, bias: Floats) -> str:
        return self.add("Add", self.add("MatMul", states, weight.T), bias)

    def rough_product(self, states: str, weight: Floats, bias: Floats | None = None) -> str:
        """`product` in 8 bits, with one scale for all tokens and one for each row of `weight`."""
        # Without VNNI, x86 adds the products of two neighbours in 16 bits, which must hold them.
        pairs = weight[:, ::2] + weight[:, 1::2]
        scales = np.abs(np.hstack([weight, pairs])).max(axis=1) / 127
        steps = np.rint(weight.T / scales).astype(np.int8)
        more = () if bias is None else ("", bias)
        return self.fused("DynamicQuantizeMatMul", states, steps, scales, *more)

    def session(self, output: str) -> Any:
        self._graph.output.append(helper.make_tensor_value_info(output, TensorProto.FLOAT, None))
        return open_session(self._model.SerializeToString(), self._matrices)

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._graph.initializer)}"
        if array.ndim < 2:
            self._graph.initializer.append(numpy_helper.from_array(array, name))
        else:
            self._matrices[name] = np.ascontiguousarray(array)
            kind = helper.np_dtype_to_tensor_dtype(array.dtype)
            tensor = self._graph.initializer.add(name=name, data_type=kind, dims=array.shape)
            tensor.data_location = TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value=name)
        return name
