import { getLogDomain, Plot, type Series } from "../../components/Plot";
import { subscriptDigits } from "../../lib/format";
import { t } from "../../lib/i18n";
import { palette } from "../../lib/theme";
import { derivatives, type Explanation } from "./store";

/** Δx = 10^−2.5, where truncation error follows its order and rounding error is negligible. */
const REFERENCE_STEP_INDEX = 5;

export function NumericalView({ explanation: { errors } }: { explanation: Explanation }) {
  if (!errors) return <p class="callout">{t("no-variables")}</p>;
  const { steps, forward, central } = errors;
  const { negative, positive, muted } = palette.value;
  const buildReferenceLine = (
    name: string,
    color: string,
    y: (step: number) => number,
  ): Series => ({
    x: steps,
    y: steps.map(y),
    color,
    name,
    dash: [5, 4],
    width: 1.25,
  });
  const createPowerLaw = (referenceError: number | null, order: number) => (step: number) =>
    (referenceError ?? 0) * (step / steps[REFERENCE_STEP_INDEX]) ** order;
  const magnitude = Math.abs(derivatives.value?.value ?? 0) || 1;
  return (
    <>
      <p class="secondary-text">
        {t("numerical-explained", { name: subscriptDigits(errors.variable) })}
      </p>
      <Plot
        label={t("numerical-description")}
        xLabel="Δx"
        axes={{
          xDomain: [-16, 0],
          yDomain: getLogDomain([...forward, ...central]),
          isLogX: true,
          isLogY: true,
        }}
        series={[
          {
            x: steps,
            y: forward,
            color: negative,
            name: t("method-forward_difference"),
            hasMarkers: true,
          },
          {
            x: steps,
            y: central,
            color: positive,
            name: t("method-central_difference"),
            hasMarkers: true,
          },
          buildReferenceLine(
            t("slope", { order: 1 }),
            negative,
            createPowerLaw(forward[REFERENCE_STEP_INDEX], 1),
          ),
          buildReferenceLine(
            t("slope", { order: 2 }),
            positive,
            createPowerLaw(central[REFERENCE_STEP_INDEX], 2),
          ),
          buildReferenceLine(
            t("rounding-floor"),
            muted,
            (step) => ((Number.EPSILON / 2) * magnitude) / step,
          ),
        ]}
      />
    </>
  );
}
