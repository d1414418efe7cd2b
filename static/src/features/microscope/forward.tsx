/** The stages from the input to the output. */
import { type Recompute, sumOver } from "../../lib/arithmetic";
import { t } from "../../lib/i18n";
import { getActivations } from "../diagram/displayValues";
import {
  isThetaNotation,
  renderActivation,
  renderBiases,
  renderHypothesis,
  renderLayerValue,
  renderWeights,
} from "../network/notation";
import { settings } from "../network/serverState";
import {
  chooseLineFormat,
  createVectorTerm,
  formatCell,
  getDropoutMask,
  getVisibleUnits,
  MatrixWindow,
  renderSum,
  type StageContext,
  type StageView,
} from "./terms";

export function buildAffineStage(stageContext: StageContext): StageView {
  const { payload, stagePayload, widths, hovered } = stageContext;
  const { layer } = stagePayload;
  const matrixWindow = new MatrixWindow(stageContext, layer);
  const [previousActivations, { z }] = [
    getActivations(payload, layer - 1),
    payload.layers[layer - 1],
  ];
  const { unit, column } = matrixWindow.selectedCell;
  const [W, b] = matrixWindow.parts.map((part) =>
    matrixWindow.createMatrixTerm("theta", part.symbol, part.columns),
  );
  const a = createVectorTerm(
    renderLayerValue("a", layer - 1),
    layer - 1,
    previousActivations,
    matrixWindow.biasedInputs,
  );
  const result = createVectorTerm(renderLayerValue("z", layer), layer, z, matrixWindow.units);
  const isInputHovered = hovered && (hovered.layer === layer - 1 || hovered.column);
  const getWeight = (input: number) => matrixWindow.getValue("theta", unit, input + 1);
  const recompute: Recompute = (round) =>
    sumOver(
      matrixWindow.inputs,
      (input) => round(getWeight(input)) * round(previousActivations[input]),
    ) + round(getWeight(-1));
  const { formatOperand, relation } = chooseLineFormat(
    z[unit],
    matrixWindow.inputs.length === previousActivations.length ? recompute : null,
  );
  const products = renderSum(
    matrixWindow.inputs,
    widths[layer - 1],
    isInputHovered ? column - 1 : null,
    (input) => `${formatOperand(getWeight(input))} × ${formatOperand(previousActivations[input])}`,
  );
  const bias = formatOperand(getWeight(-1));
  return {
    formula: (
      <>
        {renderLayerValue("z", layer)} = {renderWeights(layer)} {renderLayerValue("a", layer - 1)}
        {b && <> + {renderBiases(layer)}</>}
      </>
    ),
    equations: [b ? [W, "·", a, "+", b, "=", result] : [W, "·", a, "=", result]],
    calculation: (
      <>
        {renderLayerValue("z", layer, unit)} ={" "}
        {b ? (
          <>
            {products} + {bias}
          </>
        ) : (
          <>
            {bias} × 1 + {products}
          </>
        )}{" "}
        {relation} <b>{formatCell(z[unit])}</b>
      </>
    ),
    isOperand: (cell) => cell.layer < layer || cell.unit === unit,
    note: t(isThetaNotation.value ? "note-z-theta" : "note-z"),
  };
}

export function buildActivationStage(stageContext: StageContext): StageView {
  const { layer } = stageContext.stagePayload;
  const { z, a } = stageContext.payload.layers[layer - 1];
  const { units, unit } = getVisibleUnits(stageContext);
  const name = settings.value.layers[layer - 1].activation;
  const mask = getDropoutMask(stageContext, layer, units);
  const scale = mask?.values[unit] ?? 1;
  // The other activations do not magnify the rounding of z.
  const recomputeByActivation: Record<string, Recompute> = {
    softmax: (round) => 1 / sumOver([...z], (j) => Math.exp(round(j) - round(z[unit]))),
    gaussian: (round) => Math.exp(-(round(z[unit]) ** 2)),
    step: (round) => Number(round(z[unit]) > 0),
    sine: (round) => Math.sin(round(z[unit])),
  };
  const recomputeActivation = recomputeByActivation[name];
  // A mask magnifies the rounding of z, which the derivative then describes well enough.
  const recomputeLinearly: Recompute = (round) =>
    a[unit] + scale * stageContext.stagePayload.da_dz[unit] * (round(z[unit]) - z[unit]);
  const recompute: Recompute | null = mask ? recomputeLinearly : (recomputeActivation ?? null);
  const { formatPlain, formatBase, relation } = chooseLineFormat(a[unit], recompute);
  const substituted =
    name === "softmax" ? (
      <>
        exp({formatPlain(z[unit])}) / (
        {renderSum(units, z.length, unit, (j) => `exp(${formatPlain(z[j])})`)})
      </>
    ) : (
      t(`formula-${name}`, { z: formatBase(z[unit]), plain: formatPlain(z[unit]) })
    );
  return {
    formula: (
      <>
        {layer === stageContext.widths.length - 1 && <>{renderHypothesis()} = </>}
        {renderLayerValue("a", layer)} = {renderActivation(renderLayerValue("z", layer))}
        {mask?.formula}, &ensp;
        {renderActivation(<i>z</i>)} ={" "}
        <span class="upright">{t(`formula-${name}`, { z: "z", plain: "z" })}</span>
      </>
    ),
    equations: [
      [
        t(`activation-${name}`),
        createVectorTerm(renderLayerValue("z", layer), layer, z, units),
        ...(mask?.equation ?? []),
        "=",
        createVectorTerm(renderLayerValue("a", layer), layer, a, units),
      ],
    ],
    calculation: (
      <>
        {renderLayerValue("a", layer, unit)} ={" "}
        {mask ? (
          <>
            ({substituted}){mask.formatFactor(unit)}
          </>
        ) : (
          substituted
        )}{" "}
        {relation} <b>{formatCell(a[unit])}</b>
      </>
    ),
    isOperand: (cell) => name === "softmax" || cell.unit === unit,
    note: t(name === "softmax" ? "note-softmax" : mask ? "note-dropout" : "note-a"),
  };
}
