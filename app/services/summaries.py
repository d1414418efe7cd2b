"""Builds the responses that describe a network."""

import math
from dataclasses import asdict
from typing import Any, Literal

from app.domain.experiment import Experiment
from app.i18n import format_message
from app.jobs.diagnosis import DiagnosisResult
from app.schemas.data import (
    BundledData,
    DataSummary,
    DrawnData,
    GeneratedData,
    PreprocessingSummary,
    TableData,
)
from app.schemas.microscope import Diagnosis, DiagnosticReport
from app.schemas.networks import (
    DivergenceReport,
    GradientFaultReport,
    NetworkBase,
    NetworkListItem,
    NetworkStatus,
    NetworkSummary,
)
from app.services.session import NetworkSession
from engine.analysis.divergence import explain_divergence
from engine.data.preprocessing import Preprocessor
from engine.grading.logged_gradients import GradientFault

_DATA_KINDS: dict[type, Literal["generated", "drawn", "bundled", "table"]] = {
    GeneratedData: "generated",
    DrawnData: "drawn",
    BundledData: "bundled",
    TableData: "table",
}


def build_summary(session: NetworkSession, experiment: Experiment | None = None) -> NetworkSummary:
    """`experiment` is the session's value at an earlier step; the default is its current value."""
    experiment = experiment or session.experiment
    run, (first_step, last_step) = experiment.run, experiment.step_range
    fault, best = experiment.timeline.gradient_fault, experiment.find_best_epoch()
    return NetworkSummary.model_validate(
        {
            **_build_base_fields(session, experiment),
            "penalty": experiment.metrics.penalty,
            "validation_loss": experiment.metrics.validation_loss,
            "validation_accuracy": experiment.metrics.validation_accuracy,
            "best_step": best.step if best and math.isfinite(best.loss) else None,
            "current_learning_rate": run.learning_rate,
            "layers": [vars(layer) for layer in run.network.layers],
            "loss": run.network.loss,
            "training": asdict(run.training),
            "init": experiment.init.name,
            "init_scale": experiment.init.scale,
            "seed": run.seed,
            "dtype": run.network.dtype,
            "parameters": len(run.parameters),
            "data": _build_data_summary(experiment),
            "steps_per_epoch": run.training.get_steps_per_epoch(experiment.data.train_count),
            "first_step": first_step,
            "last_step": last_step,
            "playback": session.playback,
            "paused_by": session.paused_by,
            "divergence": _build_divergence_report(experiment) if experiment.diverged else None,
            "has_logged_steps": bool(experiment.timeline.logged_spans or fault),
            "gradient_fault": fault and _build_gradient_fault_report(fault),
            "can_undo": experiment.undo_depth > 0,
            "stored": session.stored is not None,
        }
    )


def build_list_item(
    stored_item: NetworkListItem, session: NetworkSession | None
) -> NetworkListItem:
    """A loaded `session` may have progress that is not stored yet."""
    if session is None:
        return stored_item
    return NetworkListItem(**dict(stored_item) | _build_base_fields(session, session.experiment))


def build_diagnosis(result: DiagnosisResult, language: str) -> Diagnosis:
    reports = []
    for diagnostic in result.diagnostics:
        message = format_message(
            f"fault-{diagnostic.fault}-message",
            language,
            layer=diagnostic.layer or 0,
            percent=round(100 * min(diagnostic.amount, 1)),
            amount=f"{diagnostic.amount:.2g}",
        )
        remedy_name, changes = diagnostic.remedy
        settings = {key: str(value) for key, value in changes.get("training", {}).items()}
        remedy = format_message(f"remedy-{remedy_name}", language, **settings)
        fields = diagnostic._asdict() | {"remedy": remedy}
        reports.append(DiagnosticReport(**fields, message=message, changes=changes))
    return Diagnosis(
        notices=reports,
        progress=result.progress,
        steps=result.steps.tolist(),
        delta_sizes=result.deltas.T.tolist(),
    )


def get_status(session: NetworkSession, experiment: Experiment) -> NetworkStatus:
    return "diverged" if experiment.diverged else "playing" if session.is_training else "paused"


def _build_base_fields(session: NetworkSession, experiment: Experiment) -> dict[str, Any]:
    fields = experiment.build_list_fields()
    fields |= {"id": experiment.id, "name": experiment.name}
    fields["status"] = get_status(session, experiment)
    return {name: fields[name] for name in NetworkBase.model_fields}


def _build_data_summary(experiment: Experiment) -> DataSummary:
    data, source = experiment.data, experiment.source
    return DataSummary(
        kind=_DATA_KINDS[type(source)] if source else "given",
        inputs=data.inputs,
        outputs=data.y.shape[1],
        classes=data.classes,
        train_samples=data.train_count,
        validation_samples=data.validation_count,
        test_samples=data.test_count,
        features=list(data.features),
        generated=source if isinstance(source, GeneratedData) else None,
        bundled=source if isinstance(source, BundledData) else None,
        table=source if isinstance(source, TableData) else None,
        prepared=data.preprocessor and _build_preprocessing_summary(data.preprocessor),
    )


def _build_preprocessing_summary(preprocessor: Preprocessor) -> PreprocessingSummary:
    return PreprocessingSummary(
        table_name=preprocessor.table_name,
        target=preprocessor.target.name,
        labels=list(preprocessor.target.labels),
        columns=len(preprocessor.inputs),
        image_side=preprocessor.image_side,
        image_shape=preprocessor.image_shape and list(preprocessor.image_shape),
        left_out=[column for column in preprocessor.left_out if column.reason != "not_chosen"],
        rows_without_target=preprocessor.rows_without_target,
    )


def _build_gradient_fault_report(fault: GradientFault) -> GradientFaultReport:
    step, layer, quantity, mistake = fault
    location = format_message("gradient-fault", step=str(step), layer=layer, quantity=quantity)
    cause = format_message(f"mistake-{mistake}" if mistake else "gradient-fault-unknown")
    return GradientFaultReport(**fault._asdict(), message=f"{location} {cause}")


def _build_divergence_report(experiment: Experiment) -> DivergenceReport:
    step, cause, factor = explain_divergence(experiment.run)
    message = format_message(
        f"diverged-{cause}",
        step=step,
        rate=f"{experiment.run.learning_rate:g}",
        factor=f"{factor:.4g}".replace("-", "−"),
    )
    return DivergenceReport(step=step, cause=cause, factor=factor, message=message)
