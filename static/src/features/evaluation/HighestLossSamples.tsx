import { QuantizedImage } from "../../components/QuantizedImage";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { openMicroscope } from "../microscope/navigation";
import { getClassName } from "../network/labels";
import { displayedSampleIndex, framePayload, settings } from "../network/serverState";
import { selectSample } from "../network/viewState";
import { formatQuantity } from "../tables/formatQuantity";
import { SplitFooter } from "./SplitFooter";

const formatTargetValue = (value: number) =>
  settings.value.data.classes ? getClassName(value) : formatQuantity(value);

export function HighestLossSamples() {
  const { highest_loss: highestLoss } = framePayload.value;
  if (!highestLoss) return <div class="plot" />;
  const { samples, targets, predictions, losses, images } = highestLoss;
  return (
    <>
      <div class={images ? "highest-loss images" : "highest-loss"}>
        {!images && (
          <p class="secondary-text" aria-hidden>
            {["sample", "actual", "predicted", "loss"].map((heading) => (
              <span key={heading}>{t(heading)}</span>
            ))}
          </p>
        )}
        {Array.from(samples, (sample, index) => {
          const [actual, predicted] = [
            formatTargetValue(targets[index]),
            formatTargetValue(predictions[index]),
          ];
          return (
            <button
              key={index}
              type="button"
              class="borderless"
              aria-label={t("highest-loss-sample", { sample, actual, predicted })}
              aria-pressed={sample === displayedSampleIndex.value}
              onClick={() => {
                selectSample(sample);
                openMicroscope();
              }}
            >
              {images ? (
                <>
                  <QuantizedImage map={images} index={index} />
                  {actual} → {predicted}
                </>
              ) : (
                [sample, actual, predicted, formatNumber(losses[index], 3)].map((cell, index) => (
                  <span key={index}>{cell}</span>
                ))
              )}
            </button>
          );
        })}
      </div>
      <SplitFooter>{t(images ? "highest-loss-images" : "highest-loss-rows")}</SplitFooter>
    </>
  );
}
