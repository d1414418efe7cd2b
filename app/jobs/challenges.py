"""Splits a challenge's data, and creates and evaluates its entries."""

import hashlib
import secrets
from dataclasses import replace

import numpy as np

from app import limits
from app.jobs import building
from app.jobs.datasets import build_dataset
from app.schemas.challenges import ChallengeEntry, ChallengeRules, EntryResult
from app.schemas.data import AnyData, GeneratedData, TableData
from app.schemas.networks import NetworkSpec
from engine.arrays import ignore_float_errors
from engine.data.dataset import Dataset, decode_classes
from engine.data.splitting import count_validation_samples
from engine.errors import InputError
from engine.nn.network import count_parameters
from engine.training.run import Run
from engine.training.trace import predict

HIDDEN_POINT_COUNT = 2_000


def split_challenge_data(spec: AnyData, table: bytes | None) -> tuple[Dataset, Dataset]:
    """Returns (public, hidden). The seed of generated data is random and is not stored."""
    seed = secrets.randbits(128)
    if isinstance(spec, GeneratedData):
        sample_count = spec.samples + HIDDEN_POINT_COUNT
        overrides = {
            "seed": seed,
            "samples": sample_count,
            "test_fraction": HIDDEN_POINT_COUNT / sample_count,
        }
    elif isinstance(spec, TableData):
        # Derived from the table's content, so it is secret and every challenge hides the same rows.
        seed = int.from_bytes(hashlib.sha256(table or b"").digest())
        overrides = {"seed": seed, "test_fraction": 0.3}
    else:
        raise InputError(("data",), "challenge-data")
    full_data = build_dataset(spec.model_copy(update=overrides | {"validation_fraction": 0}), table)
    full_data = replace(full_data, row_order=None, unseen_labels=())
    public_count = full_data.train_count
    if public_count == len(full_data):
        raise InputError(("data",), "challenge-data")
    train_count = max(1, public_count - round(public_count * spec.test_fraction))
    validation_count = count_validation_samples(public_count, train_count, spec.validation_fraction)
    public = replace(
        full_data,
        raw=full_data.raw[:public_count],
        y=full_data.y[:public_count],
        train_count=train_count - validation_count,
        validation_count=validation_count,
    )
    return public, replace(
        full_data,
        raw=full_data.raw[public_count:],
        y=full_data.y[public_count:],
        train_count=len(full_data) - public_count,
    )


def build_entry_spec(entry: ChallengeEntry) -> NetworkSpec:
    return NetworkSpec(
        **entry.model_dump(
            exclude={"inputs": True, "features": True, "training": {"early_stopping"}}
        )
    )


def create_entry_run(rules: ChallengeRules, data: Dataset, entry: ChallengeEntry) -> Run:
    if entry.inputs not in (None, data.inputs) or entry.features not in (None, list(data.features)):
        raise InputError(("inputs",), "entry-inputs", count=data.inputs)
    widths = [data.inputs, *(layer.units for layer in entry.layers)]
    parameter_count = count_parameters(widths)
    limits.require_at_most(rules.max_parameters, parameter_count, ("layers",), "parameters")
    run = building.build_on_dataset(None, data, build_entry_spec(entry)).context.run
    cost = rules.steps * run.training.get_batch_size(data.train_count) * parameter_count
    limits.require_at_most(limits.ENTRY_COST, cost, ("training", "batch_size"), "entry-cost")
    return run


@ignore_float_errors
def evaluate_entry(run: Run, hidden: Dataset) -> tuple[float | None, float | None]:
    """Accuracy and mean squared error."""
    outputs = predict(run, hidden.x)
    error = float(
        np.square(hidden.to_target_units(outputs) - hidden.to_target_units(hidden.y)).mean()
    )
    if not np.isfinite(error):
        return None, None
    is_correct = decode_classes(outputs.T) == hidden.labels
    return float(is_correct.mean()) if hidden.classes else None, error


def compute_entry_score(result: EntryResult, hidden: Dataset) -> float:
    """From 0 to 1: the accuracy, or in regression the fraction of the variance explained."""
    if hidden.classes or result.error is None:
        return result.accuracy or 0
    variance = float(hidden.to_target_units(hidden.y).var(axis=0).mean())
    return max(0, 1 - result.error / (variance or 1))
