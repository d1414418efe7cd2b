/** Moves the picture while it is dragged, and makes one edit when it is released. */
import { useEffect, useRef } from "preact/hooks";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { setWeight } from "../network/commands";
import { type Selection, weightPreview } from "../network/viewState";

const MIN_EXTENT = 3;
/** The server's limit for the value of an edit. */
const MAX_MAGNITUDE = 1e30;
const STEPS_PER_SIDE = 300;
/** Presses of the arrow keys that are this close together are one edit. */
const KEYBOARD_COMMIT_MILLISECONDS = 600;

/** A multiple of 3, so that the slider's steps are short decimals. */
const getExtent = (value: number) =>
  Math.min(
    MAX_MAGNITUDE,
    MIN_EXTENT * Math.max(1, Math.ceil((1.4 * Math.abs(value)) / MIN_EXTENT)),
  );

export function WeightSlider({
  neuron,
  column,
  value,
}: {
  neuron: Selection;
  column: number;
  value: number;
}) {
  const { layer, unit } = neuron;
  const input = column ? column - 1 : null;
  const preview = weightPreview.value;
  const isPreviewed = preview?.layer === layer && preview.unit === unit && preview.input === input;
  const state = useRef({
    extent: 0,
    timer: 0,
    isPointerDown: false,
    isCancelled: false,
    commit: () => {},
  }).current;
  if (!isPreviewed) state.extent = getExtent(value); // The scale must not move under the pointer.
  // Closing the inspector must neither lose the value nor leave its preview behind.
  useEffect(() => () => state.commit(), [state]);
  // On the window, since Safari does not focus a slider that is dragged.
  useEffect(() => {
    function cancelDrag(event: KeyboardEvent) {
      if (event.key !== "Escape" || !state.isPointerDown) return;
      event.stopPropagation(); // The inspector stays open.
      clearTimeout(state.timer);
      state.commit = () => {};
      state.isCancelled = true;
      weightPreview.value = null;
    }
    addEventListener("keydown", cancelDrag, true);
    return () => removeEventListener("keydown", cancelDrag, true);
  }, [state]);

  function previewValue(newValue: number) {
    const edit = { layer, unit, input, value: newValue };
    weightPreview.value = edit;
    state.commit = async () => {
      clearTimeout(state.timer);
      state.commit = () => {};
      await setWeight(neuron, column, newValue);
      if (weightPreview.peek() === edit) weightPreview.value = null;
    };
    clearTimeout(state.timer);
    if (!state.isPointerDown) state.timer = setTimeout(state.commit, KEYBOARD_COMMIT_MILLISECONDS);
  }

  function release() {
    state.isPointerDown = state.isCancelled = false;
    state.commit();
  }

  const displayedValue = isPreviewed ? preview.value : value;
  return (
    <input
      type="range"
      aria-label={t(column ? "drag-weight" : "drag-bias", { input: column })}
      aria-valuetext={formatTrimmed(displayedValue, 4)}
      min={-state.extent}
      max={state.extent}
      step={state.extent / STEPS_PER_SIDE}
      value={displayedValue}
      disabled={Math.abs(value) > MAX_MAGNITUDE}
      onPointerDown={(event) => {
        state.isPointerDown = !event.currentTarget.disabled;
      }}
      onInput={({ currentTarget: slider }) => {
        if (state.isCancelled) slider.value = String(value);
        else previewValue(Number((+slider.value).toPrecision(10)));
      }}
      onPointerUp={release}
      onPointerCancel={release}
      onBlur={release}
    />
  );
}
