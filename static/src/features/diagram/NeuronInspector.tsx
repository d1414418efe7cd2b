/** One neuron's values for the selected sample, with editable bias and weights. It is loaded lazily. */

import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isGuest } from "../../api/currentUser";
import type { FocusPayload } from "../../api/frames";
import { IconButton } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { formatToLength } from "../../lib/format";
import { t } from "../../lib/i18n";
import { isPresenting } from "../../lib/presenting";
import { toRem } from "../../lib/scale";
import { isBasic, isControlVisible } from "../layout/visibility";
import { setWeight } from "../network/commands";
import { getInputName, getNeuronName } from "../network/labels";
import { applyNotation, renderWeight } from "../network/notation";
import { framePayload } from "../network/serverState";
import {
  type Selection,
  SINGLE_COLUMN_QUERY,
  selectedStage,
  selection,
} from "../network/viewState";
import { ActivationPlot } from "./ActivationPlot";
import { ChainRule } from "./ChainRule";
import { getActivations } from "./displayValues";
import { InspectorMaps } from "./InspectorMaps";
import { WeightSlider } from "./WeightSlider";

const MAX_WEIGHTS = 12;
const [MIN_PRESENTED_WIDTH, MIN_WIDTH, MAX_WIDTH] = [232, 310, 400];
/** The margins on both sides of the inspector, in total. */
const MARGINS = 20;

// The lengths are those that fit the columns in inspector.css.
const formatWeight = (value: number) => formatToLength(value, 6, 10);
const formatFactor = (value: number) => formatToLength(value, 4, 8);

/** The basic layout has no symbols and no selected sample until the microscope opens. */
const usesPlainWords = () => isBasic.value && !selectedStage.value;

function getPlainWeightName(layer: number, column: number): string {
  if (!column) return t("basic-bias");
  return layer === 1
    ? t("basic-weight-from-input", { name: getInputName(column - 1) })
    : t("basic-weight-from-neuron", { unit: column });
}

function updateSelection(part: Partial<Selection> | null) {
  selection.value = part && selection.value && { ...selection.value, ...part };
}

/** `freeWidths` are the diagram's visible widths to the left and to the right of the selected layer. */
export function NeuronInspector({
  selected,
  freeWidths,
}: {
  selected: Selection;
  freeWidths: [number, number];
}) {
  const elementRef = useRef<HTMLElement>(null);
  const { focus } = framePayload.value;
  const { layer, unit, column } = selected;
  const isLoaded = focus?.layer === layer && focus.unit === unit;

  useLayoutEffect(() => {
    const previousFocus = document.activeElement as HTMLElement | null;
    return () => previousFocus?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    if (!isLoaded || elementRef.current?.contains(document.activeElement)) return;
    const shouldFocusInput = column !== undefined && matchMedia("(pointer: fine)").matches;
    (shouldFocusInput
      ? elementRef.current?.querySelector<HTMLElement>(".selected input.number")
      : elementRef.current
    )?.focus({
      preventScroll: !isControlVisible(),
    });
  }, [isLoaded, column]);

  if (!focus) return null;
  // Display the previous neuron, with its name, until the frame for `selected` arrives.
  const displayed = isLoaded ? selected : { layer: focus.layer, unit: focus.unit };
  const freeWidth = Math.max(...freeWidths) - MARGINS;
  const isSingleColumn = matchMedia(SINGLE_COLUMN_QUERY).matches;
  const coversLayer = freeWidth < (isPresenting.value ? MIN_PRESENTED_WIDTH : MIN_WIDTH);
  const width = coversLayer || isSingleColumn ? MAX_WIDTH : Math.min(freeWidth, MAX_WIDTH);
  return (
    <aside
      ref={elementRef}
      class={freeWidths[0] > freeWidths[1] ? "inspector left" : "inspector right"}
      style={{ "--width": toRem(width) }}
      tabIndex={-1}
      aria-label={getNeuronName(displayed)}
      onKeyDown={(event) => event.key === "Escape" && updateSelection(null)}
    >
      <header>
        <h3>{getNeuronName(displayed)}</h3>
        <span class="secondary-text align-end">{!usesPlainWords() && getSampleLabel()}</span>
        <IconButton icon={X} size={16} label={t("close")} onClick={() => updateSelection(null)} />
      </header>
      {(coversLayer || isSingleColumn) && <InspectorMaps neuron={displayed} />}
      <IndexSelector displayed={displayed} inputs={focus.theta.length - 1} />
      <WeightTable
        key={`${displayed.layer},${displayed.unit}`}
        displayed={displayed}
        focus={focus}
      />
      {!isControlVisible("paint") ? null : displayed.column === undefined ? (
        <ActivationPlot focus={focus} />
      ) : (
        <ChainRule focus={focus} column={displayed.column} />
      )}
    </aside>
  );
}

function getSampleLabel(): string {
  const { sample } = framePayload.value;
  return sample === null ? t("sample-custom") : t("sample-named", { sample });
}

/** Index inputs for wide layers, whose units are too small to click. */
function IndexSelector({ displayed, inputs }: { displayed: Selection; inputs: number }) {
  const units = getActivations(framePayload.value, displayed.layer).length;
  if (Math.max(units, inputs) <= MAX_WEIGHTS) return null;
  return (
    <div class="row index-selector">
      {t("go-to-neuron")}
      <NumberInput
        label={t("go-to-neuron")}
        displayValue={String(displayed.unit + 1)}
        isInteger
        min={1}
        max={units}
        onChange={(n) => updateSelection({ unit: n - 1 })}
      />
      {t("go-to-input")}
      <NumberInput
        label={t("go-to-input")}
        displayValue={String(displayed.column || 1)}
        isInteger
        min={1}
        max={inputs}
        onChange={(column) => updateSelection({ column })}
      />
    </div>
  );
}

function WeightTable({ displayed, focus }: { displayed: Selection; focus: FocusPayload }) {
  const { layer, unit, column } = displayed;
  const previousActivations = getActivations(framePayload.value, layer - 1);
  const first = 1 + MAX_WEIGHTS * Math.floor(((column || 1) - 1) / MAX_WEIGHTS);
  const count = Math.min(MAX_WEIGHTS, previousActivations.length - first + 1);
  const columns = [0, ...Array.from({ length: count }, (_, n) => first + n)];
  const isPlain = usesPlainWords();
  return (
    <table class={isPlain ? "plain" : undefined}>
      <colgroup>
        <col class="symbol" />
        {!isGuest.value && <col />}
        <col class="number" />
        <col class="factor input" />
        {isControlVisible("paint") && <col class="factor gradient" />}
      </colgroup>
      <thead>
        <tr>
          <td />
          <th colSpan={isGuest.value ? 1 : 2}>{t("value")}</th>
          <th class="input">{t("times-input")}</th>
          <th class="gradient" data-help="sample-gradient" hidden={!isControlVisible("paint")}>
            {applyNotation("∂L/∂w")}
          </th>
        </tr>
      </thead>
      <tbody>
        {columns.map((rowColumn) => (
          <tr
            key={rowColumn}
            class={rowColumn === column ? "selected" : undefined}
            onFocusIn={() => rowColumn !== column && updateSelection({ column: rowColumn })}
          >
            <th>
              {isPlain
                ? getPlainWeightName(layer, rowColumn)
                : renderWeight(layer, unit, rowColumn)}
            </th>
            {!isGuest.value && (
              <td class="weight-slider">
                <WeightSlider
                  neuron={displayed}
                  column={rowColumn}
                  value={focus.theta[rowColumn]}
                />
              </td>
            )}
            <td>
              {isGuest.value ? (
                formatWeight(focus.theta[rowColumn])
              ) : (
                <NumberInput
                  label={rowColumn ? t("weight-from", { input: rowColumn }) : t("bias")}
                  displayValue={formatWeight(focus.theta[rowColumn])}
                  onChange={(value) => setWeight(displayed, rowColumn, value)}
                />
              )}
            </td>
            <td class="input">
              {rowColumn ? formatFactor(previousActivations[rowColumn - 1]) : 1}
            </td>
            <td class="gradient" hidden={!isControlVisible("paint")}>
              {formatFactor(focus.gradient[rowColumn])}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
