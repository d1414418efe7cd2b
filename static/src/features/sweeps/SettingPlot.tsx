/** Quantities of each cell against a setting, on a logarithmic y axis. */
import type { Size } from "../../components/Canvas";
import { type Cell, type CellTable, locateCell } from "./cellTable";
import { buildPath, Figure, GridLines, type LineStyle, PLOT_LEFT } from "./Figure";
import {
  formatHyperparameterName,
  formatHyperparameterValue,
  HYPERPARAMETERS,
} from "./hyperparameters";
import { computeLogAxis, computePositions, selectLabels } from "./plotScales";

export interface PlotLine extends Omit<LineStyle, "name"> {
  /** One for each of the table's values. `range` is the lowest and the highest over the seeds. */
  points: { cell: Cell; value: number | null; range?: number[] }[];
  isFaint?: boolean;
}

export interface CellSelection {
  table: CellTable;
  selectedCell: Cell;
  bestCell?: Cell;
  onSelect: (cell: Cell) => void;
}

interface Props extends CellSelection {
  label: string;
  legend: LineStyle[];
  lines: PlotLine[];
  /** The line that carries the mark of `bestCell`. */
  markedLine?: PlotLine;
  /** A greater value is drawn at this height, as an arrowhead. */
  ceiling: number;
}

const [TOP, LABEL_HEIGHT] = [18, 16];
const estimateTextWidth = (text: string) =>
  [...text].reduce((width, character) => width + (character > "\u2e80" ? 12 : 6.6), 10);

export function SettingPlot(props: Props) {
  const render = (size: Size) => <PlotContent {...props} {...size} />;
  const legend = props.legend.map((style) => ({ ...style, hasMarker: true }));
  return <Figure label={props.label} legend={legend} render={render} />;
}

function PlotContent(props: Props & Size) {
  const { table, lines, width, height } = props;
  const isCategorical = HYPERPARAMETERS[table.setting].scale === "category";
  const xs = computePositions(table.setting, table.values).map(
    (position) => PLOT_LEFT + position * (width - PLOT_LEFT),
  );
  const labels = table.values.map((value) => formatHyperparameterValue(table.setting, value));
  const widths = labels.map(estimateTextWidth);
  // A category cannot be inferred from its neighbours, so its label is turned instead of dropped.
  const isTurned = isCategorical && selectLabels(xs, widths).length < xs.length;
  const labelIndices = selectLabels(xs, isTurned ? xs.map(() => 12) : widths);
  const bottom = height - 24 - (isTurned ? 0.75 * Math.max(...widths) : LABEL_HEIGHT);
  const { ticks, getHeight } = computeLogAxis(
    lines.flatMap(({ points }) =>
      points.flatMap(({ value, range }) => [value ?? 0, ...(range ?? [])]),
    ),
    props.ceiling,
  );
  const getY = (value: number) =>
    bottom - getHeight(Math.min(value, props.ceiling)) * (bottom - TOP);
  // Lines share each category's slot, side by side.
  const spacing = isCategorical
    ? Math.min(10, (0.6 * (width - PLOT_LEFT)) / xs.length / lines.length)
    : 0;
  const getXs = (line: PlotLine) =>
    xs.map((x) => x + spacing * (lines.indexOf(line) - (lines.length - 1) / 2));
  const { rowIndex, valueIndex } = locateCell(table, props.selectedCell);
  const { cells } = table.rows[rowIndex];
  const bestIndex = props.markedLine?.points.findIndex(({ cell }) => cell === props.bestCell) ?? -1;
  const bestValue = props.markedLine?.points[bestIndex]?.value;
  const getEdge = (index: number) => (index ? (xs[index - 1] + xs[index]) / 2 || width : PLOT_LEFT);
  return (
    <>
      <GridLines ticks={ticks} getY={getY} right={width} />
      <line class="axis" x1={PLOT_LEFT} x2={width} y1={bottom} y2={bottom} />
      <line class="cursor" x1={xs[valueIndex]} x2={xs[valueIndex]} y1={TOP} y2={bottom} />
      {labelIndices.map((index) => (
        <text
          key={index}
          class="tick-label"
          transform={`translate(${xs[index]} ${bottom + 15}) rotate(${isTurned ? -50 : 0})`}
          text-anchor={isTurned ? "end" : "middle"}
        >
          {labels[index]}
        </text>
      ))}
      <text x={(PLOT_LEFT + width) / 2} y={height - 5} text-anchor="middle">
        {formatHyperparameterName(table.setting)}
      </text>
      {lines.map((line, index) => (
        <Line
          key={index}
          line={line}
          xs={getXs(line)}
          getY={getY}
          ceiling={props.ceiling}
          isJoined={!isCategorical}
        />
      ))}
      {props.markedLine && bestValue != null && (
        <circle class="best" cx={getXs(props.markedLine)[bestIndex]} cy={getY(bestValue)} r={8} />
      )}
      {cells.map((cell, index) => (
        <g key={index}>
          {cell.runs.some(({ diverged }) => diverged) && (
            <text class="diverged" x={xs[index]} y={TOP - 4} text-anchor="middle">
              ×
            </text>
          )}
          {/* biome-ignore lint/a11y/noStaticElementInteractions: the slider is the keyboard's equivalent */}
          <rect
            x={getEdge(index)}
            width={getEdge(index + 1) - getEdge(index)}
            height={height}
            onClick={() => props.onSelect(cell)}
          />
        </g>
      ))}
    </>
  );
}

function Line({
  line: { points, color, isDashed, isFaint },
  xs,
  getY,
  ceiling,
  isJoined,
}: {
  line: PlotLine;
  xs: number[];
  getY: (value: number) => number;
  ceiling: number;
  isJoined: boolean;
}) {
  const centres = points.map(({ value }, index) =>
    value === null ? null : [xs[index], getY(value)],
  );
  const spreads = points.map(({ range }, index) => range?.map((value) => [xs[index], getY(value)]));
  const spreadPath = spreads.map((spread, index) => {
    const previous = spreads[index - 1];
    return isJoined && previous && spread ? buildPath([...previous, ...spread.toReversed()]) : "";
  });
  const whiskerPath = spreads.map((spread, index) =>
    spread && !(isJoined && (spreads[index - 1] || spreads[index + 1])) ? buildPath(spread) : "",
  );
  const radius = Math.min(3.2, (0.4 * Math.abs(xs[xs.length - 1] - xs[0] || 99)) / xs.length);
  return (
    <g class="series" style={{ color }} opacity={isFaint ? 0.45 : 1}>
      <path class="spread" d={spreadPath.join("")} />
      <path class="whisker" d={whiskerPath.join("")} />
      {isJoined && <path class={isDashed ? "dashed" : ""} d={buildPath(centres)} />}
      {centres.map(
        (centre, index) =>
          centre &&
          (Number(points[index].value) > ceiling ? (
            <path key={index} class="off-scale" d={`M${centre}m-4,2h8l-4,-7z`} />
          ) : (
            <circle
              key={index}
              class={isDashed ? "hollow" : ""}
              cx={centre[0]}
              cy={centre[1]}
              r={radius}
            />
          )),
      )}
    </g>
  );
}
