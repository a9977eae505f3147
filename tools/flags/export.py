"""Writes the encoder as ONNX with 8-bit weights, in ONNX Runtime's fused operators so that it loads at once."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper, save  # type: ignore[import-not-found, unused-ignore]

from native_host.detect.injection.encoder import MOST_TOKENS

Array = NDArray[Any]
_FUSED = "com.microsoft"
_LAYERS, _HEADS, _EPSILON = 6, 12, 1e-12
# Seven bits, because processors without VNNI overflow when they add up products of eight.
_LARGEST_WEIGHT = 63


def _quantised(matrix: Array, largest: int) -> tuple[Array, Array]:
    scales = np.abs(matrix).max(1) / largest
    return np.round(matrix / scales[:, None]).astype(np.int8), scales.astype(np.float32)


class _Graph:
    def __init__(self, state: dict[str, Array]) -> None:
        self._state = state
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"value{len(self.nodes)}"], **attributes))
        return f"value{len(self.nodes) - 1}"

    def _constant(self, value: Array) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return f"constant{len(self.constants) - 1}"

    def weights(self, name: str) -> tuple[Array, Array]:
        return self._state[f"{name}.weight"], self._state[f"{name}.bias"]

    def dense(self, value: str, name: str) -> str:
        matrix, bias = self.weights(name)
        whole, scales = _quantised(matrix, _LARGEST_WEIGHT)
        return self.add("DynamicQuantizeMatMul", value, whole.T, scales, "", bias, domain=_FUSED)

    def normalised(self, value: str, skipped: str, name: str) -> str:
        weights = self.weights(f"{name}.LayerNorm")
        return self.add("SkipLayerNormalization", value, skipped, *weights, domain=_FUSED, epsilon=_EPSILON)

    def layer(self, value: str, name: str) -> str:
        heads = [self.dense(value, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attended = self.add("MultiHeadAttention", *heads, domain=_FUSED, num_heads=_HEADS)
        mixed = self.dense(attended, f"{name}.attention.output.dense")
        value = self.normalised(mixed, value, f"{name}.attention.output")
        wide = self.add("Gelu", self.dense(value, f"{name}.intermediate.dense"), domain=_FUSED)
        return self.normalised(self.dense(wide, f"{name}.output.dense"), value, f"{name}.output")


def export(state: dict[str, Array], vocabulary: list[str], output: Path) -> None:
    # Folded text is ASCII, so no other token is ever met.
    kept = [at for at, token in enumerate(vocabulary) if token.isascii() and not token.startswith("[unused")]
    (output / "vocabulary.txt").write_bytes("".join(f"{vocabulary[at]}\n" for at in kept).encode())
    graph = _Graph(state)
    table, scales = _quantised(state["embeddings.word_embeddings.weight"][kept], 127)
    words = graph.add("Cast", graph.add("Gather", table, "tokens"), to=TensorProto.FLOAT)
    words = graph.add("Mul", words, graph.add("Gather", scales[:, None], "tokens"))
    places = state["embeddings.position_embeddings.weight"] + state["embeddings.token_type_embeddings.weight"][0]
    length = graph.add("Shape", "tokens", start=1)
    used = graph.add("Slice", places[None, :MOST_TOKENS], np.array([0]), length, np.array([1]))
    value = graph.normalised(words, used, "embeddings")
    for layer in range(_LAYERS):
        value = graph.layer(value, f"encoder.layer.{layer}")
    scores = graph.add("Gemm", graph.add("ReduceMean", value, axes=[1], keepdims=0), *graph.weights("head"), transB=1)
    inputs = [helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "length"])]
    outputs = [helper.make_tensor_value_info(scores, TensorProto.FLOAT, [1, len(state["head.bias"])])]
    body = helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    save(helper.make_model(body, opset_imports=versions, ir_version=8), output / "encoder.onnx")
