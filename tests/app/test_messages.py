"""Both catalogues have the same messages and variables, and every message id in use exists."""

import ast
import re
from typing import get_args

from fluent.syntax import ast as fluent_ast
from fluent.syntax import parse

from app.assets import LOCALES
from app.errors import AppError, InvalidBodyError
from app.jobs.examples import EXAMPLES
from engine.analysis.diagnosis import Fault, ProgressState
from engine.analysis.remedies import RemedyName
from engine.data.generators import GENERATORS
from engine.grading.mistakes import MistakeName
from engine.nn.activations import ACTIVATIONS
from engine.nn.initializers import INITIALIZERS
from engine.nn.losses import LOSSES
from engine.training.optimizers import OPTIMIZERS
from tests.support.paths import ROOT

SOCKET_CLOSE_REASONS = {"too-many-pages"}  # Sent to the page unformatted.


def load_message_variables(language):
    text = "\n".join(path.read_text("utf-8") for path in (LOCALES / language).glob("*.ftl"))
    entries = parse(text).body
    assert not [entry for entry in entries if isinstance(entry, fluent_ast.Junk)]
    return {
        entry.id.name: set(re.findall(r"\$\w+", text[entry.span.start : entry.span.end]))
        for entry in entries
        if isinstance(entry, fluent_ast.Message)
    }


def test_catalogues_have_the_same_messages_and_variables():
    assert load_message_variables("en") == load_message_variables("zh")


def test_every_choice_has_a_label():
    choices = {
        "activation": ACTIVATIONS,
        "dataset": GENERATORS,
        "formula": ACTIVATIONS,
        "fault": get_args(Fault),
        "remedy": get_args(RemedyName),
        "progress": get_args(ProgressState),
        "example": EXAMPLES,
        "mistake": get_args(MistakeName),
        "init": INITIALIZERS,
        "loss": LOSSES,
        "optimizer": OPTIMIZERS,
    }
    required_ids = {f"{kind}-{name}" for kind, names in choices.items() for name in names}
    assert required_ids <= load_message_variables("en").keys()


def test_front_end_uses_only_existing_message_ids():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "static/src").rglob("*.ts*"))
    used_ids = set(re.findall(r'\bt\(\s*"([\w-]+)"', source))
    assert len(used_ids) > 50
    assert used_ids <= load_message_variables("en").keys()


def list_subclass_names(base):
    return {base.__name__}.union(*map(list_subclass_names, base.__subclasses__()))


def find_raised_errors():
    """Yields the location, reason and value names of each error with a literal reason."""
    app_error_names = list_subclass_names(AppError) - {InvalidBodyError.__name__}
    reason_indices = dict.fromkeys(app_error_names, 0) | {"InputError": 1, "require_at_most": 3}
    for path in [*ROOT.glob("app/**/*.py"), *ROOT.glob("engine/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            name = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2]
            if name not in reason_indices:
                continue
            reason = node.args[reason_indices[name]]
            value_names = {keyword.arg for keyword in node.keywords}
            if name == "require_at_most":
                value_names = {"amount", "limit"}
            if isinstance(reason, ast.Constant) and None not in value_names:
                yield f"{path.name}:{node.lineno}", reason.value, value_names


def test_every_raised_error_has_a_message_and_passes_its_variables():
    variables, errors = load_message_variables("en"), list(find_raised_errors())
    assert len(errors) > 100
    for location, reason, value_names in errors:
        if reason in SOCKET_CLOSE_REASONS:
            continue
        # The exception handler derives `character` from `position`.
        available = {f"${name}" for name in (*value_names, "character")}
        assert variables[f"error-{reason}"] <= available, location
