/** The contour plot. A click starts a race; a drag moves the race's start, or else the view. */
import { useSignal, useSignalEffect } from "@preact/signals";
import { Scan, ZoomIn, ZoomOut } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Canvas, useSize } from "../../components/Canvas";
import { IconButton } from "../../components/controls";
import { ARROW_DIRECTIONS, getPointerPosition } from "../../lib/events";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { clamp } from "../../lib/math";
import { renderWeight } from "../network/notation";
import { createScales, drawPaths, drawSurface, MARGINS } from "./drawing";
import { errorMessage, result, retryRequest } from "./query";
import { displayedRanges, fitPaths, seekRace, setStart, startRace } from "./race";
import { aspectRatio, landscapeSettings, transformRanges } from "./state";
import { findNearestCell } from "./surface";
import type { Point, Ranges } from "./urlFormat";

const HIT_RADIUS = 14;
const MIN_DRAG_DISTANCE = 4;
/** The fraction of the view that an arrow key moves by. */
const KEY_STEP = 0.04;

interface Drag {
  x: number;
  y: number;
  ranges: Ranges;
  isOnStart: boolean;
  hasMoved: boolean;
}

export function LandscapePlot() {
  const container = useRef<HTMLDivElement>(null);
  const size = useSize(container);
  const drag = useRef<Drag | null>(null);
  const hoveredPoint = useSignal<Point | null>(null);
  const getPlotSize = () => ({
    width: size.value.width - MARGINS.left - MARGINS.right,
    height: size.value.height - MARGINS.top - MARGINS.bottom,
  });
  useSignalEffect(() => {
    const { width, height } = getPlotSize();
    if (width > 0 && height > 0)
      aspectRatio.value = clamp(Math.round((20 * width) / height) / 20, 0.1, 10);
  });

  function getPoint(event: PointerEvent, ranges: Ranges): Point {
    const [{ x, y }, scales] = [getPointerPosition(event), createScales(ranges, size.value)];
    return [clamp(scales[0].invert(x), ...ranges[0]), clamp(scales[1].invert(y), ...ranges[1])];
  }

  function onPointerDown(event: PointerEvent) {
    const [ranges, { start }] = [displayedRanges.value, landscapeSettings.value];
    if (event.button !== 0 || !ranges) return;
    const [{ x, y }, scales] = [getPointerPosition(event), createScales(ranges, size.value)];
    const isOnStart =
      !!start && Math.hypot(scales[0](start[0]) - x, scales[1](start[1]) - y) < HIT_RADIUS;
    drag.current = { x, y, ranges, isOnStart, hasMoved: false };
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: PointerEvent) {
    const [ranges, current] = [displayedRanges.value, drag.current];
    hoveredPoint.value = ranges && !current ? getPoint(event, ranges) : null;
    if (!current) return;
    const { x, y } = getPointerPosition(event);
    current.hasMoved ||= Math.hypot(x - current.x, y - current.y) > MIN_DRAG_DISTANCE;
    if (!current.hasMoved) return;
    if (current.isOnStart) {
      seekRace(1);
      setStart(getPoint(event, current.ranges));
    } else {
      const { width, height } = getPlotSize();
      transformRanges(current.ranges, 1, [(current.x - x) / width, (y - current.y) / height]);
    }
  }

  function onPointerUp(event: PointerEvent) {
    if (drag.current && !drag.current.hasMoved) startRace(getPoint(event, drag.current.ranges));
    drag.current = null;
  }

  return (
    <div class="landscape-plot" ref={container}>
      <Canvas draw={drawSurface} aria-hidden />
      <Canvas
        class="landscape-paths"
        draw={drawPaths}
        hidden={!result.value}
        role="application"
        tabIndex={0}
        aria-label={t("landscape-description")}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={() => {
          drag.current = null;
        }}
        onPointerLeave={() => {
          hoveredPoint.value = null;
        }}
        onKeyDown={handleKeyDown}
      />
      {result.value && <AxisLabels />}
      <CellReadout point={hoveredPoint.value} />
      {errorMessage.value && (
        <div class="landscape-error">
          <p role="alert">{errorMessage.value}</p>
          <button type="button" onClick={retryRequest}>
            {t("landscape-retry")}
          </button>
        </div>
      )}
    </div>
  );
}

function handleKeyDown(event: KeyboardEvent): void {
  const [ranges, { start }] = [displayedRanges.value, landscapeSettings.value];
  const direction = ARROW_DIRECTIONS[event.key];
  if (!ranges || !(direction || event.key === "Enter")) return;
  event.preventDefault();
  event.stopPropagation(); // The page's own shortcuts use the arrow keys too.
  if (!direction) {
    startRace(start ?? undefined);
    return;
  }
  const shift = [KEY_STEP * direction[0], -KEY_STEP * direction[1]];
  if (event.shiftKey || !start) transformRanges(ranges, 1, shift);
  else {
    seekRace(1);
    setStart(
      ranges.map(([low, high], axis) =>
        clamp(start[axis] + shift[axis] * (high - low), low, high),
      ) as Point,
    );
  }
}

function AxisLabels() {
  const { axes } = landscapeSettings.value;
  return ["horizontal", "vertical"].map((side, index) => (
    <span key={side} class={`landscape-axis-label ${side}`} aria-hidden>
      {axes === "pca"
        ? t("landscape-component-label", { number: index + 1 })
        : renderWeight(axes[index].layer, axes[index].unit, axes[index].column)}
    </span>
  ));
}

function CellReadout({ point }: { point: Point | null }) {
  if (!point || !result.value) return null;
  const { coordinates, risk } = findNearestCell(result.value, point);
  return (
    <p class="landscape-readout">
      <i>R</i>({coordinates.map((value) => formatNumber(value, 3)).join(", ")}) ={" "}
      {risk === null ? t("landscape-overflow") : formatNumber(risk)}
    </p>
  );
}

export function ZoomButtons() {
  const zoom = (factor: number) => () =>
    displayedRanges.value && transformRanges(displayedRanges.value, factor);
  return (
    <span class="landscape-zoom">
      <IconButton icon={ZoomIn} size={16} label={t("landscape-zoom-in")} onClick={zoom(0.5)} />
      <IconButton icon={ZoomOut} size={16} label={t("landscape-zoom-out")} onClick={zoom(2)} />
      <IconButton icon={Scan} size={16} label={t("landscape-fit")} onClick={fitPaths} />
    </span>
  );
}
