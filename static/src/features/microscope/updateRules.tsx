/** For each optimiser, the direction that it multiplies by α: in symbols, and for one cell. */
import type { ComponentChildren } from "preact";
import type { NetworkSummary } from "../../api/client";
import type { StagePayload } from "../../api/frames";
import type { Recompute } from "../../lib/arithmetic";
import { formatTrimmed } from "../../lib/format";
import type { LineFormat } from "./terms";

type SymbolRenderer = (symbol: ComponentChildren) => ComponentChildren;

export interface UpdateRule {
  renderDirection: SymbolRenderer;
  /** How the optimiser's state changes. */
  renderDefinition?: SymbolRenderer;
  formatDirection: (line: LineFormat) => string;
  /** Only chooses how many digits to show. */
  recompute: Recompute;
}

interface RuleInputs {
  getValue: (name: string) => number;
  update: NonNullable<StagePayload["update"]>;
  renderGradient: SymbolRenderer;
}

/** 12 digits hide the floating-point error of 1 − β. */
const formatCoefficient = (value: number) => formatTrimmed(value, 12);

function buildSgdRule({ getValue, renderGradient }: RuleInputs): UpdateRule {
  const g = getValue("risk_gradient");
  return {
    renderDirection: renderGradient,
    formatDirection: ({ formatOperand }) => formatOperand(g),
    recompute: (round) => round(g),
  };
}

function buildMomentumRule({ getValue, update, renderGradient }: RuleInputs): UpdateRule {
  const [g, v] = [getValue("risk_gradient"), getValue("optimizer_state_0")];
  const { momentum } = update.coefficients;
  return {
    renderDirection: () => <i>v</i>,
    renderDefinition: (W) => (
      <>
        <i>v</i> ← {formatCoefficient(momentum)} <i>v</i> + {renderGradient(W)}
      </>
    ),
    formatDirection: ({ formatOperand }) =>
      `(${formatCoefficient(momentum)} × ${formatOperand(v)} + ${formatOperand(g)})`,
    recompute: (round) => momentum * round(v) + round(g),
  };
}

function buildNesterovRule(inputs: RuleInputs): UpdateRule {
  const [g, velocity] = [inputs.getValue("risk_gradient"), buildMomentumRule(inputs)];
  const { momentum } = inputs.update.coefficients;
  return {
    renderDirection: (W) => (
      <>
        ({inputs.renderGradient(W)} + {formatCoefficient(momentum)} <i>v</i>)
      </>
    ),
    renderDefinition: velocity.renderDefinition,
    formatDirection: (line) =>
      `(${line.formatPlain(g)} + ${formatCoefficient(momentum)} × ${velocity.formatDirection(line)})`,
    recompute: (round) => round(g) + momentum * velocity.recompute(round),
  };
}

/** AdaGrad sums g², and RMSProp averages it with the decay β₂. */
function buildScaledRule({ getValue, update, renderGradient }: RuleInputs): UpdateRule {
  const [g, v] = [getValue("risk_gradient"), getValue("optimizer_state_0")];
  const { beta2, epsilon } = update.coefficients;
  const isSum = beta2 === undefined;
  const [oldWeight, newWeight] = isSum ? [1, 1] : [beta2, 1 - beta2];
  const formatWeight = (weight: number, operator: string) =>
    isSum ? "" : `${formatCoefficient(weight)}${operator}`;
  return {
    renderDirection: () => (
      <>
        <i>g</i> / (√<i>v</i> + <i>ε</i>)
      </>
    ),
    renderDefinition: (W) => (
      <>
        <i>v</i> ← {formatWeight(oldWeight, " ")}
        <i>v</i> + {formatWeight(newWeight, " ")}
        <i>g</i>², &ensp;<i>g</i> = {renderGradient(W)}
      </>
    ),
    formatDirection: ({ formatPlain, formatOperand, formatBase }) => {
      const square = `${formatWeight(oldWeight, " × ")}${formatPlain(v)} + ${formatWeight(newWeight, " × ")}${formatBase(g)}²`;
      return `${formatOperand(g)} / (√[${square}] + ${formatCoefficient(epsilon)})`;
    },
    recompute: (round) =>
      round(g) / (Math.sqrt(oldWeight * round(v) + newWeight * round(g) ** 2) + epsilon),
  };
}

function buildAdamRule({ getValue, update, renderGradient }: RuleInputs): UpdateRule {
  const [g, m, v] = ["risk_gradient", "optimizer_state_0", "optimizer_state_1"].map(getValue);
  const [{ beta1, beta2, epsilon }, count] = [update.coefficients, update.update_count];
  const formatAverage = (beta: number, old: string, addend: string) =>
    `(${formatCoefficient(beta)} × ${old} + ${formatCoefficient(1 - beta)} × ${addend}) / (1 − ${formatCoefficient(beta)}^${count})`;
  const computeAverage = (beta: number, old: number, addend: number) =>
    (beta * old + (1 - beta) * addend) / (1 - beta ** count);
  return {
    renderDirection: () => (
      <>
        <i>m̂</i> / (√<i>v̂</i> + <i>ε</i>)
      </>
    ),
    renderDefinition: (W) => (
      <>
        <i>m</i> ← {formatCoefficient(beta1)} <i>m</i> + {formatCoefficient(1 - beta1)} <i>g</i>,
        &ensp;<i>v</i> ← {formatCoefficient(beta2)} <i>v</i> + {formatCoefficient(1 - beta2)}{" "}
        <i>g</i>², &ensp;<i>g</i> = {renderGradient(W)}
      </>
    ),
    formatDirection: ({ formatPlain, formatOperand, formatBase }) =>
      `[${formatAverage(beta1, formatOperand(m), formatOperand(g))}] / (√[${formatAverage(beta2, formatPlain(v), `${formatBase(g)}²`)}] + ${formatCoefficient(epsilon)})`,
    recompute: (round) =>
      computeAverage(beta1, round(m), round(g)) /
      (Math.sqrt(computeAverage(beta2, round(v), round(g) ** 2)) + epsilon),
  };
}

function buildAdamWRule(inputs: RuleInputs): UpdateRule {
  const [theta, adam] = [inputs.getValue("theta"), buildAdamRule(inputs)];
  const decay = inputs.update.coefficients.weight_decay;
  return {
    renderDirection: (W) => (
      <>
        ({adam.renderDirection(W)} + {formatCoefficient(decay)} {W})
      </>
    ),
    renderDefinition: adam.renderDefinition,
    formatDirection: (line) =>
      `(${adam.formatDirection(line)} + ${formatCoefficient(decay)} × ${line.formatOperand(theta)})`,
    recompute: (round) => adam.recompute(round) + decay * round(theta),
  };
}

export const UPDATE_RULES: Record<
  NetworkSummary["training"]["optimizer"],
  (inputs: RuleInputs) => UpdateRule
> = {
  sgd: buildSgdRule,
  momentum: buildMomentumRule,
  nesterov: buildNesterovRule,
  adagrad: buildScaledRule,
  rmsprop: buildScaledRule,
  adam: buildAdamRule,
  adamw: buildAdamWRule,
};
