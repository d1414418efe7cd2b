import { QuantizedImage } from "../../components/QuantizedImage";
import { MAX_LEVEL } from "../../lib/colors";
import { t } from "../../lib/i18n";
import { framePayload, settings } from "../network/serverState";

/** The selected sample of an image data set, centred in a square. */
export function InputImage() {
  const { input } = framePayload.value;
  const { image_side: size = 0, image_shape: shape } = settings.value.data.prepared ?? {};
  const [rowCount, columnCount] = shape ?? [size, size];
  const start = ((size - rowCount) >> 1) * size + ((size - columnCount) >> 1);
  const magnitude = input.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1);
  const levels = new Uint8Array(size ** 2).fill(MAX_LEVEL / 2);
  input.forEach((value, index) => {
    const position = start + Math.floor(index / columnCount) * size + (index % columnCount);
    levels[position] = (MAX_LEVEL * (1 + value / magnitude)) / 2;
  });
  return <QuantizedImage map={{ size, levels }} index={0} label={t("input-image")} />;
}
