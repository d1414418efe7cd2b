/** With one sample there is no map to draw, so each output is shown beside its target. */
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { framePayload } from "../network/serverState";

export function SingleSample() {
  const { prediction, target } = framePayload.value;
  const [low, high] = [
    Math.min(0, ...prediction, ...target),
    Math.max(1, ...prediction, ...target),
  ];
  const getPosition = (value: number) => `${(100 * (value - low)) / (high - low)}%`;
  return (
    <div class="single-sample">
      <p class="secondary-text">{t("single-sample")}</p>
      {Array.from(prediction, (value, unit) => (
        <div key={unit}>
          <span>
            {t("single-output", { unit: unit + 1 })} <b>{formatNumber(value)}</b>
          </span>
          <span class="secondary-text">
            {t("single-target", { value: formatNumber(target[unit]) })}
          </span>
          <div class="bar">
            <span class="output-mark" style={{ width: getPosition(value) }} />
            <span class="target-mark" style={{ left: getPosition(target[unit]) }} />
          </div>
        </div>
      ))}
    </div>
  );
}
