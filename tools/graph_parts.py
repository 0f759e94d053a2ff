"""Writing an ONNX graph as one would write NumPy. A value is its name, and tokens are the rows of a matrix."""

import math

import numpy as np
from onnx import TensorProto, helper, numpy_helper

FLOAT, HALF = TensorProto.FLOAT, TensorProto.FLOAT16


class Graph:
    def __init__(self, name):
        self.name = name
        self.nodes, self.inputs, self.constants = [], {}, {}
        self.count = 0

    def input(self, name, *shape, kind=FLOAT):
        """A weight is an input too, under its name in the publisher's file."""
        self.inputs[name] = helper.make_tensor_value_info(name, kind, shape)
        return name

    def weights(self, layer, *shape, biases=None):
        return self.input(f"{layer}.weight", *shape), self.input(f"{layer}.bias", biases or shape[0])

    def op(self, kind, *inputs, outputs=1, **attributes):
        """An input that is not a name becomes a constant."""
        inputs = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        names = [self._fresh() for _ in range(outputs)]
        self.nodes.append(helper.make_node(kind, inputs, names, **attributes))
        return names if outputs > 1 else names[0]

    def each(self, parts, work):
        """Stacks the results of `work` on each of `parts`. One at a time needs little memory."""
        outer, self.nodes = self.nodes, []
        part = self._fresh()
        results = work(part)
        ends = [helper.make_tensor_value_info(name, FLOAT, None) for name in (part, *results)]
        body = helper.make_graph(self.nodes, part, ends[:1], ends[1:])
        self.nodes = outer
        return self.op("Scan", parts, outputs=len(results), body=body, num_scan_inputs=1)

    def serialized(self, **outputs):
        """Each output is given as its value, its type and its shape."""
        nodes = [helper.make_node("Cast", [x], [name], to=kind) for name, (x, kind, _) in outputs.items()]
        ends = [
            helper.make_tensor_value_info(name, kind, shape) for name, (_, kind, shape) in outputs.items()
        ]
        graph = helper.make_graph(
            self.nodes + nodes, self.name, list(self.inputs.values()), ends, list(self.constants.values())
        )
        model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
        return model.SerializeToString(deterministic=True)

    def add(self, a, b):
        return self.op("Add", a, b)

    def reshape(self, x, *shape):
        return self.op("Reshape", x, shape)

    def permute(self, x, *axes):
        return self.op("Transpose", x, perm=axes)

    def rearrange(self, x, split, axes, joined):
        return self.reshape(self.permute(self.reshape(x, *split), *axes), *joined)

    def rows(self, x, start, end):
        return self.op("Slice", x, [start], [end])

    def affine(self, x, weight, bias):
        return self.op("Gemm", x, weight, bias, transB=1)

    def linear(self, x, layer, before, after):
        return self.affine(x, *self.weights(layer, after, before))

    def pointwise(self, layer, before, after):
        """A 1x1 convolution's weights, as `affine` takes them."""
        weight, bias = self.weights(layer, after, before, 1, 1)
        return self.reshape(weight, after, before), bias

    def norm(self, x, layer, width, epsilon=1e-6):
        return self.op("LayerNormalization", x, *self.weights(layer, width), epsilon=epsilon)

    def gelu(self, x):
        """Spelled in the way that onnxruntime fuses into one step."""
        gate = self.add(self.op("Erf", self.op("Div", x, math.sqrt(2))), 1.0)
        return self.op("Mul", self.op("Mul", x, gate), 0.5)

    def heads(self, x, groups, heads, depth):
        """From tokens to groups, heads, tokens and depth."""
        return self.permute(self.reshape(x, groups, -1, heads, depth), 0, 2, 1, 3)

    def attend(self, queries, keys, values, heads, depth):
        """From three results of `heads`, back to tokens."""
        scores = self.op(
            "Mul", self.op("MatMul", queries, self.permute(keys, 0, 1, 3, 2)), 1 / math.sqrt(depth)
        )
        mixed = self.op("MatMul", self.op("Softmax", scores), values)
        return self.reshape(self.permute(mixed, 0, 2, 1, 3), -1, heads * depth)

    def _fresh(self):
        self.count += 1
        return f"v{self.count}"

    def _constant(self, value):
        array = np.asarray(value)
        array = array.astype(np.float32 if array.dtype.kind == "f" else np.int64)
        key = array.dtype.kind, array.shape, array.tobytes()
        if key not in self.constants:
            self.constants[key] = numpy_helper.from_array(array, self._fresh())
        return self.constants[key].name
