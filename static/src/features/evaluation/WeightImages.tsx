import { QuantizedImage } from "../../components/QuantizedImage";
import { t } from "../../lib/i18n";
import { getNeuronName } from "../network/labels";
import { framePayload, settings } from "../network/serverState";
import { selection, setHoveredElement } from "../network/viewState";

export function WeightImages() {
  const { weights } = framePayload.value;
  const count = weights ? weights.levels.length / weights.size ** 2 : 0;
  const columnCount = Math.max(3, Math.ceil(Math.sqrt(count)));
  return (
    <>
      <div class="weight-images">
        <div style={{ gridTemplateColumns: `repeat(${columnCount}, 1fr)` }}>
          {weights &&
            Array.from({ length: count }, (_, unit) => (
              <button
                key={unit}
                type="button"
                aria-label={getNeuronName({ layer: 1, unit })}
                onPointerEnter={() => setHoveredElement({ layer: 1, unit })}
                onPointerLeave={() => setHoveredElement(null)}
                onClick={() => {
                  selection.value = { layer: 1, unit };
                }}
              >
                <QuantizedImage map={weights} index={unit} />
              </button>
            ))}
        </div>
      </div>
      <footer>
        <span class="scale">
          −<span class="ramp" />+
        </span>
        <span class="secondary-text align-end truncate">
          {t("weight-image-count", { count, units: settings.value.layers[0].units })}
        </span>
      </footer>
    </>
  );
}
