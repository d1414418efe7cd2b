/** The stages from the loss back to one sample's gradients. */
import type { ComponentChildren } from "preact";
import { type Recompute, sumOver } from "../../lib/arithmetic";
import { t } from "../../lib/i18n";
import { getActivations } from "../diagram/displayValues";
import {
  isThetaNotation,
  renderActivation,
  renderLayerValue,
  renderPartial,
  renderWeight,
  renderWeights,
} from "../network/notation";
import { settings } from "../network/serverState";
import {
  chooseLineFormat,
  createVectorTerm,
  type Equation,
  formatCell,
  getDropoutMask,
  getVisibleUnits,
  MatrixWindow,
  renderSum,
  type StageContext,
  type StageView,
  transposeTerm,
} from "./terms";

const isStep = (layer: number) => settings.value.layers[layer - 1].activation === "step";

export function buildDeltaStage(stageContext: StageContext): StageView {
  return stageContext.stagePayload.layer === stageContext.widths.length - 1
    ? buildOutputDeltaStage(stageContext)
    : buildHiddenDeltaStage(stageContext);
}

function buildOutputDeltaStage(stageContext: StageContext): StageView {
  const { layer, da_dz, dL_da } = stageContext.stagePayload;
  const [{ a, delta }, y] = [stageContext.payload.layers[layer - 1], stageContext.payload.target];
  const { units, unit } = getVisibleUnits(stageContext);
  const [A, D, Y] = [renderLayerValue("a", layer), renderLayerValue("δ", layer), <i key="y">y</i>];
  const isSoftmax = settings.value.layers[layer - 1].activation === "softmax";
  const chooseUnitFormat = (k: number) =>
    chooseLineFormat(delta[k], (round) => {
      if (!dL_da || !isSoftmax) return (round(a[k]) - round(y[k])) * (dL_da ? round(da_dz[k]) : 1);
      const mean = sumOver([...a.keys()], (j) => round(a[j]) * round(dL_da[j]));
      return round(a[k]) * (round(dL_da[k]) - mean);
    });
  const { formatPlain, formatOperand, relation } = chooseUnitFormat(unit);
  // Every row must be reproducible, so use the highest precision that any row needs.
  const extraDigits = Math.max(...units.map((k) => chooseUnitFormat(k).extraDigits));
  const createTerm = (label: ComponentChildren, values: ArrayLike<number>) => ({
    ...createVectorTerm(label, layer, values, units),
    extraDigits: values === delta ? 0 : extraDigits,
  });
  const error = `${formatPlain(a[unit])} − ${formatOperand(y[unit])}`;
  const buildView = (
    formula: ComponentChildren,
    left: Equation,
    arithmetic: ComponentChildren,
    note: string,
  ): StageView => ({
    formula: (
      <>
        {D} = {formula}
      </>
    ),
    equations: [[...left, left.includes(",") ? "→" : "=", createTerm(D, delta)]],
    calculation: (
      <>
        {renderLayerValue("δ", layer, unit)} = {arithmetic} {relation}{" "}
        <b>{formatCell(delta[unit])}</b>
      </>
    ),
    isOperand: (cell) => cell.unit === unit,
    note: t(note),
  });

  if (!dL_da)
    return buildView(
      <>
        {A} − {Y}
      </>,
      [createTerm(A, a), "−", createTerm(Y, y)],
      error,
      "note-delta-cross-entropy",
    );
  if (isSoftmax) {
    const mean = renderSum(
      units,
      a.length,
      null,
      (k) => `${formatPlain(a[k])} × ${formatOperand(dL_da[k])}`,
    );
    return buildView(
      <>
        {A} ⊙ (<i>e</i> − {renderLayerValue("a", layer, undefined, true)} <i>e</i>), &ensp;<i>e</i>{" "}
        = {A} − {Y}
      </>,
      [createTerm(A, a), ",", createTerm(<i>e</i>, dL_da)],
      <>
        {formatPlain(a[unit])} × ({formatPlain(dL_da[unit])} − ({mean}))
      </>,
      "note-delta-softmax",
    );
  }
  const derivative = renderActivation(renderLayerValue("z", layer), true);
  return buildView(
    <>
      ({A} − {Y}) ⊙ {derivative}
    </>,
    ["(", createTerm(A, a), "−", createTerm(Y, y), ") ⊙", createTerm(derivative, da_dz)],
    `(${error}) × ${formatOperand(da_dz[unit])}`,
    isStep(layer) ? "note-delta-step" : "note-delta-output",
  );
}

function buildHiddenDeltaStage(stageContext: StageContext): StageView {
  const { payload, stagePayload, widths, hovered } = stageContext;
  const { layer, da_dz } = stagePayload;
  const matrixWindow = new MatrixWindow(stageContext, layer + 1);
  const [delta, nextDelta] = [payload.layers[layer - 1].delta, payload.layers[layer].delta];
  const { selectedCell, inputs: units } = matrixWindow;
  const unit = selectedCell.column ? selectedCell.column - 1 : units[0];
  const derivative = renderActivation(renderLayerValue("z", layer), true);
  const mask = getDropoutMask(stageContext, layer, units);
  const WT = transposeTerm(
    matrixWindow.createMatrixTerm(
      "theta",
      renderWeights(layer + 1, true),
      matrixWindow.parts[0].columns,
    ),
  );
  const recompute: Recompute = (round) =>
    sumOver(
      matrixWindow.units,
      (k) => round(matrixWindow.getValue("theta", k, unit + 1)) * round(nextDelta[k]),
    ) *
    round(da_dz[unit]) *
    (mask?.values[unit] ?? 1);
  const { formatOperand, relation } = chooseLineFormat(
    delta[unit],
    matrixWindow.units.length === nextDelta.length ? recompute : null,
  );
  const weightedSum = renderSum(
    matrixWindow.units,
    widths[layer + 1],
    hovered?.layer === layer + 1 ? selectedCell.unit : null,
    (k) =>
      `${formatOperand(matrixWindow.getValue("theta", k, unit + 1))} × ${formatOperand(nextDelta[k])}`,
  );
  const biasSlice = isThetaNotation.value ? "[1:]" : "";
  return {
    formula: (
      <>
        {renderLayerValue("δ", layer)} = ({renderWeights(layer + 1, true)}{" "}
        {renderLayerValue("δ", layer + 1)}){biasSlice} ⊙ {derivative}
        {mask?.formula}
      </>
    ),
    equations: [
      [
        "(",
        WT,
        "·",
        createVectorTerm(
          renderLayerValue("δ", layer + 1),
          layer + 1,
          nextDelta,
          matrixWindow.units,
        ),
        `)${biasSlice} ⊙`,
        createVectorTerm(derivative, layer, da_dz, units),
        ...(mask?.equation ?? []),
        "=",
        createVectorTerm(renderLayerValue("δ", layer), layer, delta, units),
      ],
    ],
    calculation: (
      <>
        {renderLayerValue("δ", layer, unit)} = ({weightedSum}) × {formatOperand(da_dz[unit])}
        {mask?.formatFactor(unit)} {relation} <b>{formatCell(delta[unit])}</b>
      </>
    ),
    isOperand: (cell) =>
      cell.layer === layer ? cell.unit === unit : (cell.column ?? unit + 1) === unit + 1,
    note: t(
      isStep(layer)
        ? "note-delta-step"
        : mask
          ? "note-delta-dropout"
          : isThetaNotation.value
            ? "note-delta-theta"
            : "note-delta",
    ),
  };
}

export function buildGradientStage(stageContext: StageContext): StageView {
  const { layer } = stageContext.stagePayload;
  const matrixWindow = new MatrixWindow(stageContext, layer);
  const [previousActivations, { delta }] = [
    getActivations(stageContext.payload, layer - 1),
    stageContext.payload.layers[layer - 1],
  ];
  const { unit, column } = matrixWindow.selectedCell;
  const [W, b] = matrixWindow.parts.map((part) =>
    matrixWindow.createMatrixTerm("sample_gradient", renderPartial("L", part.symbol), part.columns),
  );
  const D = createVectorTerm(renderLayerValue("δ", layer), layer, delta, matrixWindow.units);
  const aT = transposeTerm(
    createVectorTerm(
      renderLayerValue("a", layer - 1, undefined, true),
      layer - 1,
      previousActivations,
      matrixWindow.biasedInputs,
    ),
  );
  const [input, result] = [
    column ? previousActivations[column - 1] : 1,
    matrixWindow.getValue("sample_gradient", unit, column),
  ];
  const { formatPlain, formatOperand, relation } = chooseLineFormat(
    result,
    (round) => round(delta[unit]) * round(input),
  );
  return {
    formula: (
      <>
        {W.label} = {D.label} {aT.label}
        {b && (
          <>
            , &ensp;{b.label} = {D.label}
          </>
        )}
      </>
    ),
    equations: [[D, "·", aT, "=", W], ...(b ? [[b]] : [])],
    calculation: (
      <>
        {renderPartial("L", renderWeight(layer, unit, column))} = {formatPlain(delta[unit])} ×{" "}
        {formatOperand(input)} {relation} <b>{formatCell(result)}</b>
      </>
    ),
    isOperand: (cell) =>
      cell.layer < layer
        ? cell.unit === column - 1
        : cell.unit === unit && (cell.column ?? column) === column,
    note: t("note-gradient"),
  };
}
