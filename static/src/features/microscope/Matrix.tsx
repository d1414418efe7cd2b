/** One term: its cells as numbers, or as a heat map where numbers would not fit. */

import { rgb } from "d3-color";
import { useLayoutEffect, useRef } from "preact/hooks";
import { paintPixels } from "../../components/Canvas";
import { getMaxMagnitude, getSignedColor } from "../../lib/colors";
import { ARROW_DIRECTIONS, getPointerPosition } from "../../lib/events";
import { chooseCommonFormat } from "../../lib/format";
import { t } from "../../lib/i18n";
import { clamp, range } from "../../lib/math";
import { getElementSize, toRem } from "../../lib/scale";
import { getSignedIntensity } from "../diagram/displayValues";
import {
  decimals,
  hoveredElement,
  isSameSelection,
  type Selection,
  setHoveredElement,
} from "../network/viewState";
import { formatCell, type Term } from "./terms";

interface Props {
  term: Term;
  isResult: boolean;
  isOperand: (cell: Selection) => boolean;
  /** The size of a heat map's cell, in pixels; null for numbers. */
  heatmapCellSize: [width: number, height: number] | null;
}

export function Matrix({ term, isResult, isOperand, heatmapCellSize }: Props) {
  const { rows, columns } = term;
  const cells = range(0, rows * columns).map(
    (index) => [Math.floor(index / columns), index % columns] as const,
  );
  const hoveredCell = cells.find((cell) =>
    isSameSelection(term.getSelection(...cell), hoveredElement.value),
  );
  const format = chooseCommonFormat(
    cells.map((cell) => term.getValue(...cell)),
    decimals.value,
    term.extraDigits,
  );
  const hoverCell = (row: number, column: number) =>
    setHoveredElement(term.getSelection(clamp(row, 0, rows - 1), clamp(column, 0, columns - 1)));

  function handlePointer(event: PointerEvent) {
    const [{ x, y }, bounds] = [getPointerPosition(event), getElementSize(event.currentTarget)];
    hoverCell(Math.floor((y / bounds.height) * rows), Math.floor((x / bounds.width) * columns));
  }

  function onKeyDown(event: KeyboardEvent) {
    const [direction, [row, column]] = [ARROW_DIRECTIONS[event.key], hoveredCell ?? [0, 0]];
    if (!direction) return;
    event.preventDefault();
    hoverCell(row + direction[1], column + direction[0]);
  }

  return (
    <figure class={isResult ? "term result" : "term"}>
      <figcaption>
        <span>{term.label}</span>
        <span class="shape">{term.shape.join("×")}</span>
      </figcaption>
      <div class="brackets">
        <div
          class={heatmapCellSize ? "cells heatmap" : "cells"}
          style={
            heatmapCellSize
              ? {
                  width: toRem(columns * heatmapCellSize[0]),
                  height: toRem(rows * heatmapCellSize[1]),
                }
              : { gridTemplateColumns: `repeat(${columns}, 1fr)` }
          }
          role="application"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move between its cells
          tabIndex={0}
          aria-label={t("matrix-description", { rows: term.shape[0], columns: term.shape[1] })}
          onPointerMove={handlePointer}
          onPointerDown={handlePointer}
          onPointerLeave={(event) => event.pointerType === "mouse" && setHoveredElement(null)}
          onFocus={() => hoveredCell || hoverCell(0, 0)}
          onKeyDown={onKeyDown}
        >
          {heatmapCellSize ? (
            <Heatmap term={term} cells={cells} hoveredCell={hoveredCell} />
          ) : (
            cells.map((cell) => (
              <span
                key={cell.join()}
                class={
                  cell === hoveredCell
                    ? "hovered"
                    : isOperand(term.getSelection(...cell))
                      ? "operand"
                      : undefined
                }
              >
                {format(term.getValue(...cell))}
              </span>
            ))
          )}
        </div>
      </div>
    </figure>
  );
}

type Cell = readonly [number, number];

function Heatmap({ term, cells, hoveredCell }: { term: Term; cells: Cell[]; hoveredCell?: Cell }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const values = cells.map((cell) => term.getValue(...cell));
  const maxMagnitude = getMaxMagnitude(values);
  const colors = values.map((value) => getSignedColor(getSignedIntensity(value, maxMagnitude), 1));
  useLayoutEffect(() => {
    const size = { width: term.columns, height: term.rows };
    if (canvas.current) paintPixels(canvas.current, size, (index) => rgb(colors[index]));
  });
  const [cellWidthPercent, cellHeightPercent] = [100 / term.columns, 100 / term.rows];
  return (
    <>
      <canvas ref={canvas} />
      {hoveredCell && (
        <span
          class="hovered"
          style={{
            left: `${hoveredCell[1] * cellWidthPercent}%`,
            top: `${hoveredCell[0] * cellHeightPercent}%`,
            width: `${cellWidthPercent}%`,
            height: `${cellHeightPercent}%`,
          }}
        >
          <output>{formatCell(term.getValue(...hoveredCell))}</output>
        </span>
      )}
    </>
  );
}
