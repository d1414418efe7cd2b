"""Builds the part of a frame that needs computation."""

from msgpack import ExtType

from app.jobs.frames.curves import build_curves
from app.jobs.frames.encoding import encode_floats, encode_indices, encode_payload
from app.jobs.frames.forward_graph import can_page_compute_maps
from app.jobs.frames.hidden_space import build_hidden_space
from app.jobs.frames.histograms import build_histograms_payload
from app.jobs.frames.maps import MAX_POINTS, build_maps
from app.jobs.frames.results import (
    build_highest_loss,
    build_results,
    build_weight_images,
    evaluate_split,
)
from app.jobs.frames.selected_sample import select_sample
from app.jobs.frames.stage import build_stage
from app.jobs.frames.wide_layers import build_matrix, build_sensitivity_map, is_drawn_as_matrix
from app.schemas.client_messages import Neuron, View
from app.schemas.server_messages import FocusPayload, FramePayload, LayerPayload
from engine.analysis.microscope import compute_da_dz, compute_response_curve
from engine.arrays import Array, ignore_float_errors
from engine.data.dataset import Dataset
from engine.training.loop import get_next_batch, get_next_masks
from engine.training.run import Run
from engine.training.trace import (
    LayerPasses,
    Passes,
    compute_risk_gradient,
    predict,
    run_forward_backward,
)


@ignore_float_errors
def build_payload(
    run: Run, data: Dataset, view: View, map_size: int, is_animating: bool, basis: Array | None
) -> tuple[ExtType, Array | None]:
    """`basis` is the hidden space's projection, passed from frame to frame to keep it stable."""
    sample = select_sample(run, data, view)
    # A typed or drawn sample outside the microscope asks for a prediction, which uses no dropout.
    is_prediction = sample.sample_index is None and not view.stage
    masks = None if is_prediction else get_next_masks(run, data, 1)
    passes = run_forward_backward(run, sample.x, sample.y, masks)
    prediction = predict(run, sample.x) if masks else passes.layers[-1].a
    gradients = run.network.get_thetas(compute_risk_gradient(run, data)) if view.gradients else None
    payload: FramePayload = {
        "sample": sample.sample_index,
        "sample_error": sample.error,
        "point": encode_floats(sample.point),
        "input": encode_floats(sample.x),
        "target": encode_floats(sample.y),
        "prediction": encode_floats(data.to_target_units(prediction)),
        "batch": encode_indices(get_next_batch(run, data)[:MAX_POINTS]),
        "layers": [
            _build_layer(run, layer, gradients[index] if gradients else None)
            for index, layer in enumerate(passes.layers)
        ],
    }
    enlarged = _filter_neuron(view.enlarged, run)
    if data.image_side:
        payload["weights"], payload["maps"] = build_weight_images(run, data), {"neurons": []}
        if enlarged and enlarged.layer:
            payload["maps"]["enlarged"] = build_sensitivity_map(data, passes, enlarged)
    elif data.is_curve:
        curves = build_curves(run, data, view.has_fixed_range, enlarged)
        payload["maps"] = {"neurons": [], "curves": curves}
    elif can_page_compute_maps(run.network, data):
        payload["parameters"] = encode_floats(run.parameters)
    else:
        payload["maps"] = build_maps(run, data, map_size, enlarged, view.axes)
    if (focus := _filter_neuron(view.focus, run)) and focus.layer:
        payload["focus"] = _build_focus(passes, focus)
    if view.stage and view.stage.layer <= len(passes.layers):
        payload["stage"] = build_stage(run, data, passes, sample, view.stage)
    if view.hidden_space and view.hidden_space.layer <= len(passes.layers):
        payload["hidden_space"], basis = build_hidden_space(
            run, data, sample, view.hidden_space, view.axes, basis
        )
    if view.histograms:
        payload["histograms"] = build_histograms_payload(
            run, data, view.histograms == "shared_range"
        )
    if view.panel == "results":
        payload["results"] = build_results(data, evaluate_split(run, data, view, is_animating))
    elif view.panel == "highest_loss":
        evaluation = evaluate_split(run, data, view, is_animating)
        payload["highest_loss"] = build_highest_loss(data, evaluation)
    return encode_payload(payload), basis


def _build_layer(run: Run, layer: LayerPasses, gradient: Array | None) -> LayerPayload:
    W = layer.theta[:, 1:]
    edge_rows = slice(0 if is_drawn_as_matrix(W) else None)
    payload: LayerPayload = {
        "z": encode_floats(layer.z),
        "a": encode_floats(layer.output),
        "delta": encode_floats(layer.delta),
        "weights": encode_floats(W[edge_rows]),
        "biases": encode_floats(layer.theta[:, 0]),
    }
    if is_drawn_as_matrix(W):
        payload["matrix"] = build_matrix(W if gradient is None else gradient[:, 1:], run.network)
    if layer.mask is not None:
        payload["mask"], payload["undropped_a"] = encode_floats(layer.mask), encode_floats(layer.a)
    if gradient is not None:
        payload["dW"] = encode_floats(gradient[edge_rows, 1:])
        payload["db"] = encode_floats(gradient[:, 0])
    return payload


def _build_focus(passes: Passes, neuron: Neuron) -> FocusPayload:
    layer, unit = passes.layers[neuron.layer - 1], neuron.unit
    dL_da = layer.dL_da
    z, a = compute_response_curve(layer, unit)
    is_hidden = neuron.layer < len(passes.layers)
    outgoing_weights = passes.layers[neuron.layer].theta[:, 1 + unit] if is_hidden else None
    return {
        "layer": neuron.layer,
        "unit": unit,
        "theta": encode_floats(layer.theta[unit]),
        "gradient": encode_floats(layer.dL_dtheta[unit]),
        "outgoing": None if outgoing_weights is None else encode_floats(outgoing_weights),
        "da_dz": float(compute_da_dz(layer)[unit, 0]),
        "dL_da": None if dL_da is None else float(dL_da[unit, 0]),
        "response": {"z": encode_floats(z), "a": encode_floats(a)},
    }


def _filter_neuron(neuron: Neuron | None, run: Run) -> Neuron | None:
    """None unless the network has this neuron, since a view can outlive a change of shape."""
    widths = run.network.widths
    exists = neuron and neuron.layer < len(widths) and neuron.unit < widths[neuron.layer]
    return neuron if exists else None
