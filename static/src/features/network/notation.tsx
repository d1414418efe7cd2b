/**
 * The symbols of both notations. Callers always count layers as W, b does, with the input as 0,
 * and units from 0. Column 0 of a layer's weights is the bias.
 */
import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { MathSymbol } from "../../components/MathSymbol";
import { notation } from "./viewState";

export const isThetaNotation = computed(() => notation.value === "theta");

/** Ng counts the input as layer 1. */
export function getLayerNumber(layer: number): number {
  return isThetaNotation.value ? layer + 1 : layer;
}

/** z, a, δ or the dropout mask of a layer, or of one of its units. */
export function renderLayerValue(
  symbol: "z" | "a" | "δ" | "m",
  layer: number,
  unit?: number,
  transposed = false,
) {
  const index = unit === undefined ? undefined : unit + 1;
  return (
    <MathSymbol
      symbol={symbol}
      layer={getLayerNumber(layer)}
      index={index}
      transposed={transposed}
    />
  );
}

export function renderWeights(layer: number, transposed = false) {
  return (
    <MathSymbol symbol={isThetaNotation.value ? "Θ" : "W"} layer={layer} transposed={transposed} />
  );
}

export function renderBiases(layer: number) {
  return <MathSymbol symbol="b" layer={layer} />;
}

export function renderWeight(layer: number, unit: number, column: number) {
  if (isThetaNotation.value)
    return <MathSymbol symbol="Θ" layer={layer} index={`${unit + 1},${column}`} />;
  if (column === 0) return <MathSymbol symbol="b" layer={layer} index={unit + 1} />;
  return <MathSymbol symbol="w" layer={layer} index={`${unit + 1},${column}`} />;
}

export function renderActivation(argument: ComponentChildren, derivative = false) {
  return (
    <span data-help={derivative ? "derivative" : "activation"}>
      <i>{isThetaNotation.value ? "g" : "f"}</i>
      {derivative && "\u200a′"}({argument})
    </span>
  );
}

export function renderHypothesis() {
  if (!isThetaNotation.value) return <i data-help="prediction">ŷ</i>;
  return (
    <span>
      <MathSymbol symbol="h" index="Θ" />(<i>x</i>)
    </span>
  );
}

export function renderPartial(numerator: "L" | "R", denominator: ComponentChildren) {
  return (
    <span data-help={numerator === "R" ? "gradients" : "sample-gradient"}>
      ∂<i>{numerator}</i>/∂{denominator}
    </span>
  );
}

/** Converts plain `text` written with W and w to the selected notation. */
export function applyNotation(text: string): string {
  return isThetaNotation.value ? text.replace(/[Ww]/g, "Θ") : text;
}
