/** The training and the validation loss against the setting. */
import { getClassColor } from "../../lib/colors";
import { t } from "../../lib/i18n";
import { CellPicker } from "./CellPicker";
import { type Cell, locateCell } from "./cellTable";
import { type CellSelection, type PlotLine, SettingPlot } from "./SettingPlot";

type LossName = "train_loss" | "validation_loss";

/** The y axis ends at this multiple of the largest initial loss. */
const CEILING_FACTOR = 10;

function computeRange(cell: Cell, name: LossName) {
  const losses = cell.runs.flatMap((run) => (run.diverged ? [] : (run[name] ?? [])));
  return losses.length > 1 ? [Math.min(...losses), Math.max(...losses)] : undefined;
}

export function LossView(selection: CellSelection) {
  const { table, selectedCell, bestCell } = selection;
  const hasValidation = selectedCell.runs[0].validation_loss !== null;
  const hasRows = table.rows.length > 1;
  const legend = [
    { loss: "train_loss", name: t("sweep-train-loss"), color: "var(--muted)", isDashed: true },
    {
      loss: "validation_loss",
      name: t("sweep-validation-loss"),
      color: hasRows ? "var(--muted)" : "var(--accent)",
      isDashed: false,
    },
  ].slice(0, hasValidation ? 2 : 1);
  const { rowIndex } = locateCell(table, selectedCell);
  const lines = table.rows.flatMap(({ cells }, index) =>
    legend.map(
      ({ loss, color, isDashed }): PlotLine => ({
        color: hasRows ? getClassColor(index) : color,
        isDashed,
        isFaint: index !== rowIndex,
        points: cells.map((cell) => ({
          cell,
          value: cell[loss as LossName],
          range: index === rowIndex ? computeRange(cell, loss as LossName) : undefined,
        })),
      }),
    ),
  );
  const initialLosses = table.rows.flatMap(({ cells }) => cells.map(({ band }) => band.high[0]));
  return (
    <>
      <SettingPlot
        {...selection}
        label={t("sweep-loss-plot")}
        legend={legend}
        lines={lines}
        markedLine={lines.findLast(({ points }) => points.some(({ cell }) => cell === bestCell))}
        ceiling={CEILING_FACTOR * Math.max(...initialLosses) || 1}
      />
      <CellPicker
        {...selection}
        hasRowColors
        numbers={legend.map(({ name, loss }) => [name, selectedCell[loss as LossName]])}
      />
      <p class="secondary-text">
        {t("sweep-loss-legend")} {bestCell && t("sweep-best-legend")}
      </p>
    </>
  );
}
