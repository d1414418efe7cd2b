/** Selects a cell by its settings, and shows its numbers. */
import { getClassColor } from "../../lib/colors";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { locateCell } from "./cellTable";
import { Swatch } from "./Figure";
import { formatHyperparameterName, formatHyperparameterValue } from "./hyperparameters";
import type { CellSelection } from "./SettingPlot";

interface Props extends CellSelection {
  numbers: [name: string, value: number | null][];
  hasRowColors?: boolean;
}

export function CellPicker({ table, selectedCell, onSelect, numbers, hasRowColors }: Props) {
  const { rowIndex, valueIndex } = locateCell(table, selectedCell);
  const name = formatHyperparameterName(table.setting);
  const valueText = formatHyperparameterValue(table.setting, table.values[valueIndex]);
  const divergedCount = selectedCell.runs.filter(({ diverged }) => diverged).length;
  return (
    <div class="sweep-picker">
      {table.rows.length > 1 && (
        <div class="rows">
          {table.rows.map(({ label, cells }, index) => (
            <button
              key={label}
              type="button"
              aria-pressed={index === rowIndex}
              onClick={() => onSelect(cells[valueIndex])}
            >
              {hasRowColors && <Swatch color={getClassColor(index)} />}
              {label}
            </button>
          ))}
        </div>
      )}
      <input
        type="range"
        aria-label={name}
        aria-valuetext={valueText}
        hidden={table.values.length === 1}
        max={table.values.length - 1}
        value={valueIndex}
        onInput={(event) => onSelect(table.rows[rowIndex].cells[+event.currentTarget.value])}
      />
      <output>
        <b>
          {name} {valueText}
        </b>
        {numbers.map(([label, value]) => (
          <span key={label}>
            {label} <b>{formatNumber(value, 3)}</b>
          </span>
        ))}
        {divergedCount > 0 && (
          <span class="diverged">× {t("sweep-diverged-count", { count: divergedCount })}</span>
        )}
      </output>
    </div>
  );
}
