import { formatNumber, formatPercent } from "../../lib/format";
import { t } from "../../lib/i18n";
import { clamp } from "../../lib/math";
import { getClassName } from "../network/labels";
import { framePayload, settings } from "../network/serverState";
import { formatQuantity } from "../tables/formatQuantity";

const MAX_LISTED_CLASSES = 3;

/** The network's prediction for the selected sample. */
export function Prediction() {
  const { classes, prepared } = settings.value.data;
  const { prediction } = framePayload.value;
  if (!classes) {
    return (
      <p class="prediction-output" role="status">
        <span class="secondary-text">
          {t("predicted-target", { name: prepared?.target ?? "y" })}
        </span>
        <b id="prediction-output">{formatQuantity(prediction[0], 5)}</b>
      </p>
    );
  }
  const classScores =
    prediction.length === 1 ? [1 - prediction[0], prediction[0]] : [...prediction];
  const topClasses = [...classScores.keys()]
    .sort((a, b) => classScores[b] - classScores[a])
    .slice(0, MAX_LISTED_CLASSES);
  const isProbability = ["sigmoid", "softmax"].includes(
    settings.value.layers.at(-1)?.activation ?? "",
  );
  return (
    <ol class="prediction-output" aria-label={t("predicted")}>
      {topClasses.map((label, rank) => (
        <li key={rank}>
          <span id={rank ? undefined : "prediction-output"}>{getClassName(label)}</span>
          <span class="bar" style={{ "--fraction": clamp(classScores[label], 0, 1) }} />
          {isProbability ? formatPercent(classScores[label]) : formatNumber(classScores[label], 3)}
        </li>
      ))}
    </ol>
  );
}
