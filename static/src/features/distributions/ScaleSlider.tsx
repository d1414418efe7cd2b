/** The standard deviation of the first weights, with those of Xavier and He marked. */
import { signal } from "@preact/signals";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { clamp } from "../../lib/math";
import { patchNetwork, pauseNetwork } from "../network/commands";
import { getLayerWidths, networkStatus, settings } from "../network/serverState";

const [MIN_EXPONENT, MAX_EXPONENT] = [-2.5, 1];
/** Two frames at the slowest rate, after which the frame shows the last value sent. */
const SETTLE_MILLISECONDS = 300;

/** The slider's value until the server has it. Only the newest is sent after each response. */
const draggedScale = signal<number | null>(null);
let isSending = false;

async function setScale(scale: number) {
  draggedScale.value = scale;
  if (isSending) return;
  isSending = true;
  // Otherwise each value would train for a moment, and be kept as a run of its own.
  if (networkStatus.value === "playing") pauseNetwork();
  let sentScale: number | null = null;
  while (draggedScale.value !== null && sentScale !== draggedScale.value) {
    sentScale = draggedScale.value;
    await patchNetwork({ init: "normal", init_scale: sentScale });
  }
  isSending = false;
  setTimeout(() => {
    if (!isSending && draggedScale.value === sentScale) draggedScale.value = null;
  }, SETTLE_MILLISECONDS);
}

/** Xavier and He depend on the layer, so they are those of the largest matrix. */
function getNamedScales() {
  const widths = getLayerWidths(settings.value);
  const shapes = widths.slice(1).map((units, index) => [widths[index], units]);
  const [inputs, units] = shapes.reduce((a, b) => (b[0] * b[1] > a[0] * a[1] ? b : a));
  return {
    xavier: Math.sqrt(2 / (inputs + units)),
    he: Math.sqrt(2 / inputs),
    uniform: Math.sqrt(1 / 12),
    zeros: 0,
  };
}

const getExponent = (scale: number) => clamp(Math.log10(scale), MIN_EXPONENT, MAX_EXPONENT);

export function ScaleSlider() {
  const [{ init, init_scale }, namedScales] = [settings.value, getNamedScales()];
  const scale = draggedScale.value ?? (init === "normal" ? (init_scale ?? 1) : namedScales[init]);
  const name = draggedScale.value === null && init !== "normal" ? init : null;
  const text = `σ = ${formatTrimmed(scale, 3)}`;
  return (
    <div class="scale-slider">
      <span class="secondary-text" data-help="init">
        {t("init")}
        <b>{text}</b>
      </span>
      <div class="track">
        <input
          type="range"
          aria-label={t("scale-slider")}
          aria-valuetext={text}
          min={MIN_EXPONENT}
          max={MAX_EXPONENT}
          step={0.05}
          value={getExponent(scale)}
          onInput={(event) => setScale(Number((10 ** +event.currentTarget.value).toPrecision(2)))}
        />
        {(["xavier", "he"] as const).map((mark) => (
          <button
            key={mark}
            type="button"
            class={mark}
            style={{
              "--position":
                (getExponent(namedScales[mark]) - MIN_EXPONENT) / (MAX_EXPONENT - MIN_EXPONENT),
            }}
            title={t(`scale-${mark}`)}
            aria-pressed={name === mark}
            onClick={() => {
              draggedScale.value = null;
              patchNetwork({ init: mark });
            }}
          >
            {t(`init-${mark}`)}
          </button>
        ))}
      </div>
    </div>
  );
}
