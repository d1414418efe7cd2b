/** For one-input data: one cell's fits overlaid, beside the bias and the variance of every cell. */
import { scaleLinear } from "d3-scale";
import type { Schemas } from "../../api/client";
import type { Size } from "../../components/Canvas";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { CellPicker } from "./CellPicker";
import { type Cell, describeCell, locateCell } from "./cellTable";
import { buildPath, Figure, GridLines, PLOT_LEFT } from "./Figure";
import { type CellSelection, SettingPlot } from "./SettingPlot";

type FitGrid = Schemas["FitGrid"];

/** The y axis of the errors ends at this multiple of the targets' squared range. */
const CEILING_FACTOR = 100;

const computeError = ({ bias_squared, variance }: Cell) =>
  bias_squared === null || variance === null ? null : bias_squared + variance;

function getTargetRange({ points, true_y }: FitGrid) {
  const targets = [...points.map(([, y]) => y), ...(true_y ?? [])];
  const [low, high] = [Math.min(...targets), Math.max(...targets)];
  const margin = 0.25 * (high - low) || 1;
  return [low - margin, high + margin];
}

export function FitsView({
  grid,
  isResampled,
  ...selection
}: CellSelection & { grid: FitGrid; isResampled: boolean }) {
  const { table, selectedCell } = selection;
  const quantities = [
    {
      name: t("sweep-bias"),
      color: "var(--negative)",
      getValue: (cell: Cell) => cell.bias_squared,
    },
    {
      name: t("sweep-variance"),
      color: "var(--positive)",
      getValue: (cell: Cell) => cell.variance,
    },
    { name: t("sweep-error"), color: "var(--foreground)", getValue: computeError, isDashed: true },
  ];
  const { cells } = table.rows[locateCell(table, selectedCell).rowIndex];
  const hasErrors = grid.bias_reference !== null && selectedCell.runs.length > 1;
  const [low, high] = getTargetRange(grid);
  return (
    <>
      <div class="sweep-fits">
        <Figure
          label={t("sweep-fits-plot", { cell: describeCell(selectedCell) })}
          legend={[
            { name: t("sweep-fits"), color: "color-mix(in srgb, var(--accent) 40%, transparent)" },
            { name: t("sweep-mean-fit"), color: "var(--accent)" },
            ...(grid.true_y
              ? [{ name: t("sweep-true-curve"), color: "var(--foreground)", isDashed: true }]
              : []),
          ]}
          render={(size) => <Fits grid={grid} cell={selectedCell} {...size} />}
        />
        {hasErrors && (
          <SettingPlot
            {...selection}
            label={t("sweep-bias-plot")}
            legend={quantities}
            lines={quantities.map(({ getValue, color, isDashed }) => ({
              color,
              isDashed,
              points: cells.map((cell) => ({ cell, value: getValue(cell) })),
            }))}
            ceiling={CEILING_FACTOR * (high - low) ** 2}
          />
        )}
      </div>
      <CellPicker
        {...selection}
        numbers={
          hasErrors ? quantities.map(({ name, getValue }) => [name, getValue(selectedCell)]) : []
        }
      />
      <p class="secondary-text">
        {t(hasErrors ? `sweep-bias-${grid.bias_reference}` : "sweep-bias-unavailable")}{" "}
        {!isResampled && t("sweep-not-resampled")}
      </p>
    </>
  );
}

function Fits({ grid, cell, width, height }: { grid: FitGrid; cell: Cell } & Size) {
  const [top, bottom, right] = [18, height - 40, width - 10];
  const x = scaleLinear([grid.x[0], grid.x[grid.x.length - 1]], [PLOT_LEFT, right]);
  const y = scaleLinear(getTargetRange(grid), [bottom, top]);
  // Browsers drop a path with enormous coordinates.
  const getY = (value: number) => Math.min(Math.max(y(value), -1e5), 1e5);
  const buildCurve = (values: number[] | null) =>
    buildPath(values?.map((value, index) => [x(grid.x[index]), getY(value)]) ?? []);
  return (
    <>
      <GridLines ticks={y.ticks(5)} getY={y} right={right} />
      <line class="axis" x1={PLOT_LEFT} x2={right} y1={bottom} y2={bottom} />
      {x.ticks(width / 90).map((tick) => (
        <text key={tick} x={x(tick)} y={bottom + 15} text-anchor="middle">
          {formatTrimmed(tick)}
        </text>
      ))}
      <text x={(PLOT_LEFT + right) / 2} y={height - 5} text-anchor="middle">
        x
      </text>
      <clipPath id="sweep-fits-clip">
        <path d={`M0,${top}H${width}V${bottom}H0Z`} />
      </clipPath>
      <g clip-path="url(#sweep-fits-clip)">
        {!grid.true_y &&
          grid.points.map((point, index) => (
            <circle key={index} class="sample" cx={x(point[0])} cy={y(point[1])} r={2.5} />
          ))}
        {cell.runs.map(
          ({ number, fit }) => fit && <path key={number} class="fit" d={buildCurve(fit)} />,
        )}
        {cell.mean_fit && <path class="mean-fit" d={buildCurve(cell.mean_fit)} />}
        {grid.true_y && <path class="true-curve dashed" d={buildCurve(grid.true_y)} />}
      </g>
    </>
  );
}
