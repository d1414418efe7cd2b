"""The source code of each activation and feature in each export format."""

from typing import NamedTuple


class OperatorTemplate(NamedTuple):
    """`onnx` is in ONNX's text syntax, from z to a, and uses only float64-capable operators."""

    numpy: str
    pytorch: str
    onnx: str


ACTIVATIONS = {
    "tanh": OperatorTemplate("np.tanh(z)", "torch.tanh(z)", "a = Tanh(z)"),
    "sigmoid": OperatorTemplate(
        "np.exp(-np.logaddexp(0, -z))",
        "torch.sigmoid(z)",
        # The runtime's Sigmoid operator is inaccurate for large |z|.
        "n = Neg(z) e = Exp(n) s = Add(e, one) a = Div(one, s)",
    ),
    "relu": OperatorTemplate("np.maximum(z, 0)", "torch.relu(z)", "a = Max(z, zero)"),
    "leaky_relu": OperatorTemplate(
        "np.maximum(z, 0.01 * z)", "F.leaky_relu(z, 0.01)", "s = Mul(z, leak) a = Max(z, s)"
    ),
    "elu": OperatorTemplate(
        "np.maximum(z, 0) + np.expm1(np.minimum(z, 0))",
        "F.elu(z)",
        "p = Greater(z, zero) e = Exp(z) m = Sub(e, one) a = Where(p, z, m)",
    ),
    "gelu": OperatorTemplate(
        # ½ (1 + tanh t) is written as σ(2t), which is accurate in the lower tail.
        "z * np.exp(-np.logaddexp(0, -np.sqrt(8 / np.pi) * (z + 0.044715 * z**3)))",
        'F.gelu(z, approximate="tanh")',
        "s = Mul(z, z) c = Mul(s, z) k = Mul(c, gelu_cubic) p = Add(z, k) t = Mul(p, gelu_scale) "
        "n = Neg(t) e = Exp(n) d = Add(e, one) a = Div(z, d)",
    ),
    "silu": OperatorTemplate(
        "z * np.exp(-np.logaddexp(0, -z))",
        "F.silu(z)",
        "n = Neg(z) e = Exp(n) s = Add(e, one) a = Div(z, s)",
    ),
    "softplus": OperatorTemplate(
        "np.logaddexp(0, z)",
        "F.softplus(z)",
        # ONNX has no log1p, so ln(1 + e) is approximated by e when e < tiny.
        "m = Abs(z) n = Neg(m) e = Exp(n) s = Add(e, one) l = Log(s) t = Less(e, tiny) "
        "w = Where(t, e, l) p = Max(z, zero) a = Add(p, w)",
    ),
    "gaussian": OperatorTemplate(
        "np.exp(-z * z)", "torch.exp(-z * z)", "s = Mul(z, z) n = Neg(s) a = Exp(n)"
    ),
    "sine": OperatorTemplate("np.sin(z)", "torch.sin(z)", "a = Sin(z)"),
    "linear": OperatorTemplate("z", "z", "a = Identity(z)"),
    "step": OperatorTemplate(
        "np.heaviside(z, 0)",
        "torch.relu(torch.sign(z))",  # Unlike a comparison, this has a gradient, which is 0.
        "p = Greater(z, zero) a = Where(p, one, zero)",
    ),
    "softmax": OperatorTemplate(
        "np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))",
        "torch.softmax(z, dim=1)",
        "a = Softmax(z)",
    ),
}

# As a Python expression, and as an ONNX operator with its inputs.
FEATURES = {
    "x1": ("x1", "Identity", "x1"),
    "x2": ("x2", "Identity", "x2"),
    "x1^2": ("x1 * x1", "Mul", "x1", "x1"),
    "x2^2": ("x2 * x2", "Mul", "x2", "x2"),
    "x1*x2": ("x1 * x2", "Mul", "x1", "x2"),
    "sin(x1)": ("math.sin(x1)", "Sin", "x1"),
    "sin(x2)": ("math.sin(x2)", "Sin", "x2"),
}
