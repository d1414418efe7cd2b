/** The map of the neuron under the pointer, where neither its tile nor the output panel shows it. */
import { QuantizedImage } from "../../components/QuantizedImage";
import { t } from "../../lib/i18n";
import { clamp } from "../../lib/math";
import { toRem } from "../../lib/scale";
import { getNeuronName } from "../network/labels";
import { maps } from "../network/maps";
import { settings } from "../network/serverState";
import { enlargedNeuron } from "../network/viewState";
import { CurveImage } from "./CurveImage";
import { getUnitCenter, type Layout, MAX_TILED_UNITS } from "./layout";

const [WIDTH, HEIGHT] = [156, 196];

export function NeuronPreview({ layout }: { layout: Layout }) {
  const neuron = enlargedNeuron.value;
  const column = neuron && layout.columns[neuron.layer];
  const isImage = Boolean(settings.value.data.prepared?.image_side);
  if (!column || !(isImage || column.units > MAX_TILED_UNITS)) return null;
  const { enlarged, curves } = maps.value;
  if (!enlarged && !curves?.enlarged) return null;
  const right = column.x + column.width / 2 + 10;
  const left = right + WIDTH < layout.width ? right : column.x - column.width / 2 - 10 - WIDTH;
  const top = clamp(
    getUnitCenter(column, neuron.unit).y - HEIGHT / 2,
    0,
    layout.height - HEIGHT - 16,
  );
  const shown = enlarged ?? neuron; // The frame may be one neuron behind the pointer.
  return (
    <figure
      class="neuron-preview"
      style={{ left: toRem(left), top: toRem(Math.max(0, top)), width: toRem(WIDTH) }}
    >
      {enlarged ? (
        <QuantizedImage map={enlarged} index={0} />
      ) : (
        curves?.enlarged && <CurveImage values={curves.enlarged} size={WIDTH} />
      )}
      <figcaption>
        <b>{getNeuronName(shown)}</b>
        {isImage && (
          <div class="secondary-text">
            {t(shown.layer === 1 ? "preview-weights" : "preview-sensitivity")}
          </div>
        )}
      </figcaption>
    </figure>
  );
}
