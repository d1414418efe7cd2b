/** The stage of the loss. */

import { MathSymbol } from "../../components/MathSymbol";
import { sumOver } from "../../lib/arithmetic";
import { t } from "../../lib/i18n";
import { renderHypothesis, renderLayerValue } from "../network/notation";
import { settings } from "../network/serverState";
import {
  chooseLineFormat,
  createVectorTerm,
  formatCell,
  getVisibleUnits,
  renderSum,
  type StageContext,
  type StageView,
} from "./terms";

/** Beyond this, a is too close to 0 or 1 to display, so the logarithms are expressed in z. */
const MAX_LOSS_EXTRA_DIGITS = 8;
const MAX_EXPONENTIALS = 4;

function formatLossTerms(
  { payload, stagePayload }: StageContext,
  isSquared: boolean,
  isSoftmax: boolean,
) {
  const [{ z, a }, y] = [payload.layers[stagePayload.layer - 1], payload.target];
  const outputs = [...a.keys()];
  if (isSquared) {
    const line = chooseLineFormat(stagePayload.loss, (round) =>
      sumOver(outputs, (k) => (round(a[k]) - round(y[k])) ** 2 / 2),
    );
    return {
      line,
      formatAddend: (k: number) => `½ (${line.formatPlain(a[k])} − ${line.formatOperand(y[k])})²`,
    };
  }
  const computeLoss = (round: (value: number) => number, getLogs: (k: number) => number[]) =>
    -sumOver(outputs, (k) => {
      const [logProbability, complement] = getLogs(k);
      return round(y[k]) * logProbability + (isSoftmax ? 0 : round(1 - y[k]) * complement);
    });
  const fromA = chooseLineFormat(
    stagePayload.loss,
    (round) => computeLoss(round, (k) => [Math.log(round(a[k])), Math.log1p(-round(a[k]))]),
    MAX_LOSS_EXTRA_DIGITS,
  );
  const usesZ = fromA.relation !== "=";
  const computeLogProbability = (logit: number, others: number[]) =>
    -Math.log1p(sumOver(others, (other) => Math.exp(other - logit)));
  const line = usesZ
    ? chooseLineFormat(stagePayload.loss, (round) =>
        computeLoss(round, (k) => [
          computeLogProbability(round(z[k]), isSoftmax ? [...z].toSpliced(k, 1).map(round) : [0]),
          computeLogProbability(0, [round(z[k])]),
        ]),
      )
    : fromA;
  const { formatPlain } = line;
  const exponentials = [...z]
    .slice(0, MAX_EXPONENTIALS)
    .map((logit) => `exp(${formatPlain(logit)})`);
  const normalizer = `ln(${exponentials.join(" + ")}${z.length > MAX_EXPONENTIALS ? " + …" : ""})`;
  const formatLogs = (k: number) => {
    if (!usesZ) return [`ln ${formatPlain(a[k])}`, `ln(1 − ${formatPlain(a[k])})`];
    if (isSoftmax) return [`(${formatPlain(z[k])} − ${normalizer})`];
    return [-z[k], z[k]].map((exponent) => `(−ln(1 + exp(${formatPlain(exponent)})))`);
  };
  const formatAddend = (k: number) => {
    const [logProbability, complement] = formatLogs(k);
    if (isSoftmax) return usesZ && !y[k] ? "0" : `${formatPlain(y[k])} × ${logProbability}`;
    return `${formatPlain(y[k])} × ${logProbability} + ${formatPlain(1 - y[k])} × ${complement}`;
  };
  return { line, formatAddend };
}

export function buildLossStage(stageContext: StageContext): StageView {
  const { payload, stagePayload } = stageContext;
  const [{ a }, y] = [payload.layers[stagePayload.layer - 1], payload.target];
  const { units, unit } = getVisibleUnits(stageContext);
  const isSquared = settings.value.loss === "squared";
  const isSoftmax = settings.value.layers[stagePayload.layer - 1].activation === "softmax";
  const [ak, yk] = [
    <MathSymbol key="a" symbol="a" index="k" />,
    <MathSymbol key="y" symbol="y" index="k" />,
  ];
  const total = <MathSymbol symbol="Σ" index="k" />;
  const { line, formatAddend } = formatLossTerms(stageContext, isSquared, isSoftmax);
  const addends = renderSum(units, a.length, stageContext.hovered && unit, formatAddend);
  const result = createVectorTerm(<i>L</i>, -1, [stagePayload.loss], [0]);
  return {
    formula: (
      <>
        <i>L</i> ={" "}
        {isSquared ? (
          <>
            ½ {total} ({ak} − {yk})²
          </>
        ) : isSoftmax ? (
          <>
            −{total} {yk} ln {ak}
          </>
        ) : (
          <>
            −{total} [{yk} ln {ak} + (1 − {yk}) ln(1 − {ak})]
          </>
        )}
      </>
    ),
    equations: [
      [
        {
          ...createVectorTerm(
            <>
              {renderHypothesis()} = {renderLayerValue("a", stagePayload.layer)}
            </>,
            stagePayload.layer,
            a,
            units,
          ),
          extraDigits: line.extraDigits,
        },
        ",",
        createVectorTerm(<i>y</i>, stagePayload.layer, y, units),
        "→",
        result,
      ],
    ],
    calculation: (
      <>
        <i>L</i> = {isSquared ? addends : <>−[{addends}]</>} {line.relation}{" "}
        <b>{formatCell(stagePayload.loss)}</b>
      </>
    ),
    isOperand: () => true,
    note: t(`note-loss-${settings.value.loss}`),
  };
}
