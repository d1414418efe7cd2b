/** Plots each term. In manual mode each has a drag handle: x is its centre, and y is its v. */

import { computed } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Canvas, type DrawFunction, type Size, useSize } from "../../components/Canvas";
import { type Axes, createScales, drawPlot } from "../../components/Plot";
import { getMaxMagnitude } from "../../lib/colors";
import { ARROW_DIRECTIONS, getPointerPosition } from "../../lib/events";
import { t } from "../../lib/i18n";
import { toRem } from "../../lib/scale";
import { palette } from "../../lib/theme";
import { axes as sumAxes } from "./SumPlot";
import {
  approximation,
  changeTerm,
  hasSum,
  manualTerms,
  method,
  phi,
  selectedTermIndex,
  type Term,
} from "./store";

const axes = computed<Axes>(() => {
  const [low, high] = sumAxes.value.yDomain;
  // A ReLU's v is a change of slope, which needs a larger range than a step's height.
  const manualLimit = (high - low) * (phi.value === "relu" ? 5 : 0.8);
  const maxMagnitude =
    method.value === "hand"
      ? manualLimit
      : 1.1 * getMaxMagnitude(...(approximation.value?.term_values ?? [])) || 1;
  return { xDomain: [0, 1], yDomain: [-maxMagnitude, maxMagnitude] };
});

const drawTerms: DrawFunction = (context, size) => {
  const { term_values = [], terms = [] } = (hasSum.value && approximation.value) || {};
  const x = term_values[0]?.map((_, index, values) => index / (values.length - 1));
  const { positive, negative } = palette.value;
  const series = term_values.map((y, index) => ({
    x,
    y,
    color: terms[index].v < 0 ? negative : positive,
    width: method.value === "hand" && index === selectedTermIndex.value ? 3 : 1.25,
  }));
  drawPlot(context, size, axes.value, series);
};

export function TermsPlot() {
  const containerRef = useRef<HTMLDivElement>(null);
  const size = useSize(containerRef).value;
  return (
    <div class="surface" ref={containerRef}>
      <Canvas draw={drawTerms} role="img" aria-label={t("terms-title")} />
      {method.value === "hand" &&
        manualTerms.value?.map((term, index) => (
          <TermHandle key={index} index={index} term={term} size={size} />
        ))}
    </div>
  );
}

function TermHandle({ index, term, size }: { index: number; term: Term; size: Size }) {
  const { x, y } = createScales(axes.value, size);
  const centre = -term.b / term.w;
  x.clamp(true);
  y.clamp(true);
  const moveTo = (left: number, top: number) =>
    changeTerm(index, { centre: x.invert(left), v: y.invert(top) });

  function onKeyDown(event: KeyboardEvent) {
    const direction = ARROW_DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    moveTo(x(centre) + 4 * direction[0], y(term.v) + 2 * direction[1]);
  }

  return (
    <button
      type="button"
      class="drag-handle"
      style={{ left: toRem(x(centre)), top: toRem(y(term.v)) }}
      aria-label={t("term-handle", { index: index + 1 })}
      aria-pressed={index === selectedTermIndex.value}
      onFocus={() => changeTerm(index, {})}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => {
        const handleElement = event.currentTarget;
        const pointer = getPointerPosition(event, handleElement.parentElement);
        if (handleElement.hasPointerCapture(event.pointerId)) moveTo(pointer.x, pointer.y);
      }}
    />
  );
}
