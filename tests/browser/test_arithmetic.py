"""Each equation in the microscope can be recomputed from its displayed digits."""

import re
from decimal import Decimal, getcontext

import pytest

from tests.support.page import get_button

FUNCTIONS = {
    "D": Decimal,
    "pi": Decimal("3.14159265358979323846"),
    "exp": Decimal.exp,
    "ln": Decimal.ln,
    "sqrt": Decimal.sqrt,
    "tanh": lambda z: 1 - 2 / ((2 * z).exp() + 1),
}
TO_PYTHON = {
    "−": "-",
    "×": "*",
    "²": "**2",
    "^": "**",
    "½": "0.5*",
    "√": "sqrt",
    "³": "**3",
    "π": "pi",
    "[": "(",
    "]": ")",
}
NUMBER_PATTERN = r"\d+\.?\d*(?:e-?\d+)?"


def assert_recomputes(line):
    *_, expression, result = re.split(" [=←] ", line.translate(str.maketrans(TO_PYTHON)))
    expression = re.sub(
        NUMBER_PATTERN, r"D('\g<0>')", re.sub(rf"ln ({NUMBER_PATTERN})", r"ln(\1)", expression)
    )
    expression = re.sub(r"\|(.*)\|", r"abs(\1)", expression)
    getcontext().prec = 60
    unit = Decimal(10) ** min(Decimal(result).as_tuple().exponent, -1)
    assert abs(eval(expression, FUNCTIONS) - Decimal(result)) <= unit * Decimal("1.01"), line


def build_network_spec(output, loss, scale, optimizer="sgd", hidden=None, **training):
    """Its output is saturated by `scale`, and its first z nearly cancels."""
    rows = [[scale, scale], [-scale, 0.3]][: 1 + (output == "softmax")]
    return {
        "data": {"x": [[1.234567, -1.234511]], "y": [[1, 0][: len(rows)]]},
        "layers": [{"units": 2, **(hidden or {})}, {"units": len(rows), "activation": output}],
        "loss": loss,
        "weights": [
            {"W": [[0.7654321, 0.7654321], [2.1, -0.9]], "b": [0, 0.123456]},
            {"W": rows, "b": [0.05] * len(rows)},
        ],
        "training": {
            "optimizer": optimizer,
            "l2": 0.001234567,
            "learning_rate": 0.0123456789,
            **training,
        },
    }


@pytest.mark.parametrize(
    ("body", "decimals"),
    [
        (build_network_spec("sigmoid", "cross_entropy", 10.7), 4),
        (build_network_spec("sigmoid", "cross_entropy", -45, "adam"), 4),
        (build_network_spec("sigmoid", "squared", 9, "momentum"), 2),
        (build_network_spec("softmax", "cross_entropy", 14), 6),
        (build_network_spec("softmax", "squared", 4, "adam"), 4),
        (build_network_spec("sigmoid", "squared", 2, "nesterov", {"activation": "elu"}), 4),
        (build_network_spec("sigmoid", "squared", 2, "adagrad", {"activation": "silu"}), 6),
        (build_network_spec("linear", "squared", 2, "rmsprop", {"dropout": 0.15}, beta2=0.9), 4),
        (
            build_network_spec(
                "sigmoid",
                "cross_entropy",
                2,
                "adamw",
                {"activation": "gelu", "dropout": 0.3},
                l1=0.5,
                l1_update="proximal",
                schedule={"kind": "cosine", "epochs": 7},
            ),
            6,
        ),
    ],
)
def test_every_stage_recomputes_from_its_displayed_digits(open_page, api, body, decimals):
    network = api.create(**body)
    network.step(steps=2)
    page = open_page(
        f"?network={network.id}&stage=z-1&decimals={decimals}", reduced_motion="reduce"
    )
    stage, line_count = page.locator(".stage"), 0
    while True:
        name = stage.get_attribute("data-stage")
        assert_recomputes(page.locator(".calculation").text_content())
        line_count += 1
        if name.startswith("batch_update"):
            break
        get_button(page, "Next stage").click()
        page.locator(f".stage:not([data-stage={name}])").wait_for()
    assert line_count == 12
