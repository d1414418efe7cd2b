/** One layer's neurons: a tile with a live map for each, or one strip for a wide layer. */

import { effect } from "@preact/signals";
import { rgb } from "d3-color";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Neuron } from "../../api/frames";
import { paintPixels } from "../../components/Canvas";
import { getContrastColor, getMaxMagnitude, getSignedColor, signedColors } from "../../lib/colors";
import { getPointerPosition } from "../../lib/events";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { toRem } from "../../lib/scale";
import { palette } from "../../lib/theme";
import { isBasic } from "../layout/visibility";
import { getInputName, getLayerName, getNeuronName, getOutputName } from "../network/labels";
import { maps } from "../network/maps";
import { isThetaNotation } from "../network/notation";
import { settings } from "../network/serverState";
import {
  displayMode,
  enlargeNeuron,
  hoveredElement,
  isSameSelection,
  selection,
  setHoveredElement,
} from "../network/viewState";
import { displayValues, getSignedIntensity } from "./displayValues";
import { isDropped } from "./dropout";
import { InputImage } from "./InputImage";
import { type Column, findUnitIndex, getUnitCenter } from "./layout";
import { paintCurve } from "./neuronCurve";

interface Props {
  layer: number;
  column: Column;
}

export function Neurons({ layer, column }: Props) {
  if (layer === 0 && settings.value.data.prepared?.image_side) {
    const { x, y } = getUnitCenter(column, column.units / 2);
    return (
      <>
        <LayerStrip layer={layer} column={column} />
        <div class="input-image" style={{ left: toRem(x - 20), top: toRem(y) }}>
          <InputImage />
        </div>
      </>
    );
  }
  if (column.isStrip) return <LayerStrip layer={layer} column={column} />;
  return Array.from({ length: column.units }, (_, unit) => (
    <NeuronTile key={unit} layer={layer} unit={unit} column={column} />
  ));
}

/** Omits the exponent in a small tile, except for δ. */
function formatTileValue(value: number, size: number): string {
  const isFixedPoint = size < 44 && Math.abs(value) < 10 && displayMode.value !== "delta";
  return isFixedPoint ? value.toFixed(2).replace("-", "−") : formatNumber(value, size > 56 ? 3 : 2);
}

function NeuronTile({ layer, unit, column }: Props & Neuron) {
  const [tile, map, value, bias] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLSpanElement>(null),
    useRef<HTMLButtonElement>(null),
  ];
  // Update the DOM directly, to avoid re-rendering 60 times per second.
  useLayoutEffect(
    () =>
      effect(() => {
        const { neurons, biases, maxMagnitude, isPerSample } = displayValues.value;
        const layerMaps = maps.value.neurons[layer];
        const curves = maps.value.curves?.neurons[layer];
        const neuronValue = neurons[layer]?.[unit];
        // Image data has no maps, so its neurons display the selected sample's values.
        const showsNumber = (isPerSample || !(layerMaps || curves)) && neuronValue !== undefined;
        if (value.current) value.current.hidden = !showsNumber;
        if (showsNumber && value.current) {
          const intensity = getSignedIntensity(
            neuronValue,
            isPerSample ? maxMagnitude : Math.max(1, getMaxMagnitude(neurons[layer])),
          );
          value.current.textContent = formatTileValue(neuronValue, column.size);
          value.current.style.background = getSignedColor(intensity, 1);
          value.current.style.color = getContrastColor(intensity, 1);
        } else if (curves && map.current) {
          const nodeCount = curves.length / column.units;
          paintCurve(
            map.current,
            curves.subarray(unit * nodeCount, (unit + 1) * nodeCount),
            column.size,
          );
        } else if (
          layerMaps &&
          map.current &&
          (unit + 1) * layerMaps.size ** 2 <= layerMaps.levels.length
        ) {
          const [colors, start] = [signedColors.value, unit * layerMaps.size ** 2];
          const size = { width: layerMaps.size, height: layerMaps.size };
          paintPixels(map.current, size, (index) => colors[layerMaps.levels[start + index]]);
        }
        if (tile.current) tile.current.classList.toggle("dropped", isDropped(layer, unit));
        const b = getSignedIntensity(
          biases[layer - 1]?.[unit] ?? 0,
          isPerSample ? getMaxMagnitude(...biases) : maxMagnitude,
        );
        if (bias.current) bias.current.style.background = getSignedColor(b, 1);
      }),
    [layer, unit, column.size, column.units, tile, map, value, bias],
  );

  const { x, y } = getUnitCenter(column, unit);
  const { size } = column;
  const isSelected = selection.value?.layer === layer && selection.value.unit === unit;
  const name = getNeuronName({ layer, unit });
  const hasColumnNames = settings.value.data.prepared !== null;
  return (
    <div
      ref={tile}
      class="neuron"
      style={{ left: toRem(x - size / 2), top: toRem(y - size / 2), "--size": toRem(size) }}
    >
      <button
        type="button"
        class={isSameSelection(hoveredElement.value, { layer, unit }) ? "tile hovered" : "tile"}
        aria-label={name}
        aria-pressed={isSelected}
        onClick={() => {
          selection.value = isSelected || !layer ? null : { layer, unit };
        }}
        onPointerEnter={() => enlargeNeuron({ layer, unit })}
        onPointerLeave={() => enlargeNeuron(null)}
        onFocus={(event) =>
          event.currentTarget.matches(":focus-visible") && enlargeNeuron({ layer, unit })
        }
        onBlur={() => enlargeNeuron(null)}
      >
        <canvas ref={map} />
      </button>
      {/* Inside the button, its label would hide the number from a screen reader. */}
      <span ref={value} class="tile-value" />
      {layer === 0 ? (
        <span
          class={hasColumnNames || isBasic.value ? "input-name named" : "input-name"}
          title={getInputName(unit)}
        >
          {getInputName(unit)}
        </span>
      ) : (
        <button
          ref={bias}
          type="button"
          class={
            isSameSelection(hoveredElement.value, { layer, unit, column: 0 })
              ? "bias hovered"
              : "bias"
          }
          hidden={isThetaNotation.value || isBasic.value || column.unitsPerRow > 1}
          onPointerEnter={() => setHoveredElement({ layer, unit, column: 0 })}
          onPointerLeave={() => setHoveredElement(null)}
          tabIndex={-1}
          title={t("bias")}
          aria-label={t("bias-of", { neuron: name })}
          onClick={() => {
            selection.value = { layer, unit, column: 0 };
          }}
        />
      )}
      {hasColumnNames && column.unitsPerRow === 1 && layer === settings.value.layers.length && (
        <span class="output-name named" title={getOutputName(unit)}>
          {getOutputName(unit)}
        </span>
      )}
    </div>
  );
}

function LayerStrip({ layer, column }: Props) {
  const cells = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        const { neurons, maxMagnitude, isPerSample } = displayValues.value;
        const values = neurons[layer] ?? [0];
        const scale = isPerSample ? maxMagnitude : getMaxMagnitude(values);
        if (!cells.current) return;
        paintPixels(cells.current, { width: 1, height: values.length }, (unit) =>
          rgb(
            isDropped(layer, unit)
              ? palette.value.muted
              : getSignedColor(getSignedIntensity(values[unit], scale), 1),
          ),
        );
      }),
    [layer],
  );
  const findNeuron = (event: MouseEvent) => ({
    layer,
    unit: findUnitIndex(column, column.top + getPointerPosition(event).y),
  });
  return (
    <button
      type="button"
      class="strip"
      style={{
        left: toRem(column.x - column.size / 2),
        top: toRem(column.top),
        width: toRem(column.size),
        height: toRem(column.height),
      }}
      aria-label={t("strip-of", { layer: getLayerName(layer), units: column.units })}
      onClick={(event) => {
        selection.value = layer ? findNeuron(event) : null;
      }}
      onPointerMove={(event) => enlargeNeuron(findNeuron(event))}
      onPointerLeave={() => enlargeNeuron(null)}
    >
      <canvas ref={cells} />
      {hoveredElement.value?.layer === layer && hoveredElement.value.unit >= 0 && (
        <span style={{ top: toRem((hoveredElement.value.unit + 0.5) * column.pitch) }} />
      )}
    </button>
  );
}

export function BiasUnit({ layer, column }: Props) {
  const { x, y } = getUnitCenter(column, -1);
  const isHighlighted = isSameSelection(hoveredElement.value, { layer, unit: -1 });
  return (
    <span
      class={isHighlighted ? "bias-unit hovered" : "bias-unit"}
      style={{ left: toRem(x), top: toRem(y) }}
      title={t("bias-unit")}
    >
      +1
    </span>
  );
}
