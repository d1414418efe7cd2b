/** A regression on one input: the points, the fit, and the terms that add up to it. */

import { signal } from "@preact/signals";
import { Eraser } from "lucide-preact";
import en from "../../../locales/en/curve-fit.ftl";
import zh from "../../../locales/zh/curve-fit.ftl";
import { isGuest } from "../../api/currentUser";
import { Canvas, type Size } from "../../components/Canvas";
import { Checkbox, IconButton } from "../../components/controls";
import { createScales, PlotLegend } from "../../components/Plot";
import { ARROW_DIRECTIONS, getPointerPosition } from "../../lib/events";
import { addMessages, t } from "../../lib/i18n";
import { clamp } from "../../lib/math";
import { getElementSize } from "../../lib/scale";
import { palette } from "../../lib/theme";
import { openMicroscope } from "../microscope/navigation";
import { addPoint, clearPoints } from "../network/drawnPoints";
import { points, settings } from "../network/serverState";
import { selectedStage, selectSample, showsTerms, showsTestPoints } from "../network/viewState";
import { axes, drawFit, drawSamples, getSamplePosition } from "./drawing";

addMessages({ en, zh });

/** The keyboard cursor, in twentieths of each axis. */
const keyboardCursor = signal<[number, number] | null>(null);

const isDrawing = () =>
  settings.value.data.kind === "drawn" && !selectedStage.value && !isGuest.value;

function getCursorPosition(size: Size, cursor: [number, number]): [number, number] {
  const { x, y } = createScales(axes.value, size);
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  return [left + (cursor[0] / 20) * (right - left), top + (cursor[1] / 20) * (bottom - top)];
}

function handleClick(size: Size, left: number, top: number) {
  const scales = createScales(axes.value, size);
  if (isDrawing())
    return addPoint(scales.x.clamp(true).invert(left), scales.y.clamp(true).invert(top));
  const distances = Array.from({ length: points.value.train_count }, (_, index) => {
    const [x, y] = getSamplePosition(scales, index);
    return Math.hypot(x - left, y - top);
  });
  selectSample(distances.indexOf(Math.min(...distances)));
  openMicroscope();
}

function onKeyDown(event: KeyboardEvent) {
  const [x, y] = keyboardCursor.value ?? [10, 10];
  const [size, direction] = [getElementSize(event.currentTarget), ARROW_DIRECTIONS[event.key]];
  if (direction)
    keyboardCursor.value = [clamp(x + direction[0], 0, 20), clamp(y + direction[1], 0, 20)];
  else if (event.key === "Enter") handleClick(size, ...getCursorPosition(size, [x, y]));
  else return;
  event.preventDefault();
}

export function CurvePlot() {
  const { foreground, comparison, muted } = palette.value;
  const isSum = settings.value.layers.at(-1)?.activation === "linear";
  const legend = [
    { name: t(showsTerms.value && isSum ? "fit-sum" : "fit"), color: foreground },
    ...(points.value.true_curve
      ? [{ name: t("true-curve"), color: comparison, dash: [5, 4] }]
      : []),
    ...(showsTerms.value
      ? [{ name: t(isSum ? "fit-terms" : "fit-terms-of-z"), color: muted }]
      : []),
  ];
  return (
    <>
      <PlotLegend series={legend} />
      <div class="plot">
        <Canvas id="decision-map" draw={drawFit} aria-hidden />
        <Canvas
          class="clickable"
          draw={(context, size) =>
            drawSamples(
              context,
              size,
              keyboardCursor.value && getCursorPosition(size, keyboardCursor.value),
            )
          }
          role="application"
          tabIndex={0}
          aria-label={t("fit-description")}
          onKeyDown={onKeyDown}
          onBlur={() => {
            keyboardCursor.value = null;
          }}
          onClick={(event) => {
            const { x, y } = getPointerPosition(event);
            handleClick(getElementSize(event.currentTarget), x, y);
          }}
        />
      </div>
      <footer>
        {isDrawing() && (
          <>
            <span class="secondary-text truncate">{t("click-to-add")}</span>
            <IconButton icon={Eraser} size={16} label={t("clear-points")} onClick={clearPoints} />
          </>
        )}
        <Checkbox label={t("show-terms")} state={showsTerms} />
        <Checkbox
          label={t("show-test")}
          help="test"
          state={showsTestPoints}
          hidden={!settings.value.data.test_samples}
        />
      </footer>
    </>
  );
}
