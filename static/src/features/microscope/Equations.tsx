/** Lays out a stage's terms in the available space. */

import { useRef } from "preact/hooks";
import { type Size, useSize } from "../../components/Canvas";
import { isEmbedded } from "../../lib/history";
import { isPresenting } from "../../lib/presenting";
import { toRem } from "../../lib/scale";
import { decimals } from "../network/viewState";
import { Matrix } from "./Matrix";
import type { Equation, StageView, Term } from "./terms";

// In pixels; these must match microscope.css.
const [CHARACTER_WIDTH, CELL_PADDING, TERM_PADDING, MIN_TERM_WIDTH, OPERATOR_WIDTH] = [
  7.5, 9, 10, 100, 30,
];
const [CAPTION_HEIGHT, ROW_HEIGHT, MIN_ROW_HEIGHT, HEATMAP_CELL_SIZE] = [27, 22, 14.5, 18];
const [MIN_ZOOM, MAX_ZOOM] = [0.82, 1.6];
/** Below this width terms wrap onto further lines, and the drawer grows to hold them. */
const WRAP_BREAKPOINT = isEmbedded ? 520 : 600; // An embed cannot grow.

const isTerm = (item: Term | string) => typeof item !== "string";

/** Depends only on shapes, so that the layout is stable while values change. */
function computeLayout(equations: Equation[], availableSize: Size) {
  const terms = equations.flat().filter(isTerm);
  const matrices = terms.filter((term) => term.columns > 1);
  const shouldWrap = availableSize.width < WRAP_BREAKPOINT;
  const height = shouldWrap ? 190 : availableSize.height - CAPTION_HEIGHT;
  const cell = Math.max(7, decimals.value + 3) * CHARACTER_WIDTH + CELL_PADDING;
  const maxHeatmapWidth = shouldWrap
    ? availableSize.width - 70
    : (0.4 * availableSize.width) / Math.max(1, matrices.length);

  const heatmapCellSizes = new Map<Term, [number, number]>();
  const convertToHeatmap = (term: Term) =>
    heatmapCellSizes.set(term, [
      Math.min(HEATMAP_CELL_SIZE, maxHeatmapWidth / term.columns),
      Math.min(HEATMAP_CELL_SIZE, height / term.rows),
    ]);
  const getWidth = (term: Term) =>
    term.columns * (heatmapCellSizes.get(term)?.[0] ?? cell) + TERM_PADDING;
  for (const term of terms) {
    if (
      term.rows * MIN_ROW_HEIGHT > height ||
      getWidth(term) > availableSize.width - OPERATOR_WIDTH
    )
      convertToHeatmap(term);
  }

  const rows = Math.max(...terms.map((term) => (heatmapCellSizes.has(term) ? 1 : term.rows)));
  const getLineWidth = (items: Equation) =>
    items.reduce(
      (sum, item) =>
        sum + (isTerm(item) ? Math.max(MIN_TERM_WIDTH, getWidth(item)) : OPERATOR_WIDTH),
      OPERATOR_WIDTH,
    );
  const canStack =
    !heatmapCellSizes.size &&
    equations.length * (CAPTION_HEIGHT + rows * MIN_ROW_HEIGHT) <= availableSize.height;
  const stacked = !shouldWrap && canStack && getLineWidth(equations.flat()) > availableSize.width;
  const getTotalWidth = () =>
    Math.max(...(stacked ? equations : [equations.flat()]).map(getLineWidth));
  const minZoom = isPresenting.value ? 1 : MIN_ZOOM; // A projector's text must not shrink.
  // Convert from the left, so that the result is the last to become a heat map.
  for (const term of shouldWrap ? [] : matrices)
    if (minZoom * getTotalWidth() > availableSize.width) convertToHeatmap(term);

  const lineHeight = availableSize.height / (stacked ? equations.length : 1);
  const maxVerticalZoom = heatmapCellSizes.size
    ? 1
    : Math.max(1, lineHeight / (CAPTION_HEIGHT + 8 + rows * ROW_HEIGHT));
  const zoom = shouldWrap
    ? 1
    : Math.min(MAX_ZOOM, maxVerticalZoom, availableSize.width / getTotalWidth());
  return {
    heatmapCellSizes,
    zoom,
    stacked,
    cell,
    row: shouldWrap ? ROW_HEIGHT : Math.min(ROW_HEIGHT, (lineHeight - CAPTION_HEIGHT) / rows),
  };
}

export function Equations({ equations, isOperand }: Pick<StageView, "equations" | "isOperand">) {
  const elementRef = useRef<HTMLDivElement>(null);
  const availableSize = useSize(elementRef).value;
  const { heatmapCellSizes, zoom, stacked, row, cell } = computeLayout(equations, availableSize);
  const style = { "--row": toRem(row), "--cell": toRem(cell), "--zoom": zoom };
  return (
    <div class={stacked ? "equations stacked" : "equations"} ref={elementRef} style={style}>
      {availableSize.width > 0 &&
        equations.map((equation, equationIndex) => (
          <div class="equation" key={equationIndex}>
            {equation.map((item, termIndex) =>
              typeof item === "string" ? (
                <span class="operator" key={termIndex}>
                  {item}
                </span>
              ) : (
                <Matrix
                  key={termIndex}
                  term={item}
                  isResult={termIndex === equation.length - 1}
                  isOperand={isOperand}
                  heatmapCellSize={heatmapCellSizes.get(item) ?? null}
                />
              ),
            )}
          </div>
        ))}
    </div>
  );
}
