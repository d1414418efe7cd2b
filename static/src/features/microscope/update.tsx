/** The stages from the gradients to the new weights. */
import type { ComponentChildren } from "preact";
import type { StagePayload } from "../../api/frames";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { renderPartial, renderWeight, renderWeights } from "../network/notation";
import { settings } from "../network/serverState";
import type { Selection } from "../network/viewState";
import {
  chooseLineFormat,
  formatCell,
  MatrixWindow,
  type StageContext,
  type StageView,
} from "./terms";
import { UPDATE_RULES } from "./updateRules";

const SETTING_DIGITS = 15;

/** λ₁ acts either through the gradient, or after the update. */
function splitL1() {
  const { l1, l1_update } = settings.value.training;
  return l1_update === "proximal"
    ? { gradientL1: 0, proximalL1: l1 }
    : { gradientL1: l1, proximalL1: 0 };
}

const createCellMatcher = (unit: number, column: number) => (cell: Selection) =>
  cell.unit === unit && cell.column === column;

export function buildMeanStage(stageContext: StageContext): StageView {
  const { layer, update } = stageContext.stagePayload;
  const matrixWindow = new MatrixWindow(stageContext, layer);
  const { unit, column } = matrixWindow.selectedCell;
  const [{ l2 }, { gradientL1: l1, proximalL1 }] = [settings.value.training, splitL1()];
  const getValue = (name: string) => matrixWindow.getValue(name, unit, column);
  const W = renderWeights(layer);
  const renderMean = (symbol: ComponentChildren) => (
    <>
      1/<i>N</i> Σ {renderPartial("L", symbol)}
    </>
  );
  const { formatPlain, formatOperand, relation } = chooseLineFormat(
    getValue("risk_gradient"),
    (round) =>
      round(getValue("mean_gradient")) +
      (column && l2 * round(getValue("theta")) + l1 * Math.sign(getValue("theta"))),
  );
  const penalties = [
    ...(l2 ? [`${formatTrimmed(l2, SETTING_DIGITS)} × ${formatOperand(getValue("theta"))}`] : []),
    ...(l1
      ? [`${formatTrimmed(l1, SETTING_DIGITS)} × ${formatOperand(Math.sign(getValue("theta")))}`]
      : []),
  ];
  const penalty = (column && penalties.join(" + ")) || "0";
  return {
    formula: (
      <>
        {renderPartial("R", W)} = {renderMean(W)} + <i>λ</i>
        {W}
        {!proximalL1 && (
          <>
            {" "}
            + <i>λ</i>₁ sign {W}
          </>
        )}
      </>
    ),
    equations: matrixWindow.parts.map(({ symbol, columns }) => {
      const createTerm = (name: string, label: ComponentChildren) =>
        matrixWindow.createMatrixTerm(name, label, columns);
      const penaltyTerms = columns.at(-1)
        ? ["+", createTerm("penalty_gradient", t("penalty"))]
        : [];
      return [
        createTerm("mean_gradient", renderMean(symbol)),
        ...penaltyTerms,
        "=",
        createTerm("risk_gradient", renderPartial("R", symbol)),
      ];
    }),
    calculation: (
      <>
        {renderPartial("R", renderWeight(layer, unit, column))} ={" "}
        {formatPlain(getValue("mean_gradient"))} + {penalty} {relation}{" "}
        <b>{formatCell(getValue("risk_gradient"))}</b>
      </>
    ),
    isOperand: createCellMatcher(unit, column),
    note: [
      t("note-mean", {
        samples: update?.sample_count ?? 0,
        loss: formatCell(update?.loss_before ?? 0),
        penalty: formatCell(update?.penalty ?? 0),
      }),
      ...(proximalL1 ? [t("note-proximal")] : []),
    ].join(" "),
  };
}

export function buildUpdateStage(stageContext: StageContext): StageView {
  const { layer, name: stage } = stageContext.stagePayload;
  const update = stageContext.stagePayload.update as NonNullable<StagePayload["update"]>;
  const matrixWindow = new MatrixWindow(stageContext, layer);
  const { unit, column } = matrixWindow.selectedCell;
  const getValue = (name: string) => matrixWindow.getValue(name, unit, column);
  const { optimizer, l2, schedule } = settings.value.training;
  const { gradientL1, proximalL1 } = splitL1();
  const risk = stage === "sample_update" && !l2 && !gradientL1 ? "L" : "R";
  const { renderDirection, renderDefinition, formatDirection, recompute } = UPDATE_RULES[optimizer](
    { getValue, update, renderGradient: (symbol) => renderPartial(risk, symbol) },
  );
  const [rate, isShrunk] = [update.learning_rate, proximalL1 > 0 && column > 0];
  const isLongRule = optimizer === "adamw" || optimizer === "nesterov";
  const sign = getValue("theta_unshrunk") < 0 ? -1 : 1;
  const line = chooseLineFormat(getValue("theta_after"), (round) => {
    const shownRate = schedule ? round(rate) : rate;
    const moved = round(getValue("theta")) - shownRate * recompute(round);
    return isShrunk ? sign * Math.max(Math.abs(moved) - shownRate * proximalL1, 0) : moved;
  });
  // A scheduled rate has no short exact form.
  const rateText = schedule ? line.formatPlain(rate) : formatTrimmed(rate, SETTING_DIGITS);
  const movedText = `${line.formatPlain(getValue("theta"))} − ${rateText} × ${formatDirection(line)}`;
  const threshold = `${rateText} × ${formatTrimmed(proximalL1, SETTING_DIGITS)}`;
  const W = renderWeights(layer);
  return {
    formula: (
      <>
        {W} ← {W} − <i>α</i> {renderDirection(W)}
      </>
    ),
    definitions: (renderDefinition || proximalL1 > 0) && (
      <>
        {renderDefinition && <span>{renderDefinition(W)}</span>}
        {proximalL1 > 0 && (
          <span>
            {t("then")} <i>w</i> ← sign(<i>w</i>) max(|<i>w</i>| − <i>αλ</i>₁, 0)
          </span>
        )}
      </>
    ),
    equations: matrixWindow.parts.map(({ symbol, columns }) => {
      const createTerm = (name: string, label: ComponentChildren) =>
        matrixWindow.createMatrixTerm(name, label, columns);
      const hasShrinkage = proximalL1 > 0 && columns.at(-1);
      return [
        createTerm("theta", symbol),
        "−",
        createTerm(
          "decrement",
          <>
            <i>α</i> {isLongRule ? "(…)" : renderDirection(symbol)}
          </>,
        ),
        "=",
        ...(hasShrinkage ? [createTerm("theta_unshrunk", t("before-shrinking")), "→"] : []),
        createTerm(
          "theta_after",
          <>
            {symbol} {t("after")}
          </>,
        ),
      ];
    }),
    calculation: (
      <>
        {renderWeight(layer, unit, column)} ←{" "}
        {isShrunk ? `${sign < 0 ? "−" : ""}max(|${movedText}| − ${threshold}, 0)` : movedText}{" "}
        {line.relation} <b>{formatCell(getValue("theta_after"))}</b>
      </>
    ),
    isOperand: createCellMatcher(unit, column),
    note: [
      t(`note-${stage}`, { samples: update.sample_count }),
      ...(optimizer.startsWith("adam") ? [t("note-bias-correction")] : []),
      ...(schedule ? [t("note-scheduled-rate", { rate: formatTrimmed(rate, 4) })] : []),
    ].join(" "),
  };
}
