/** A report's cells, arranged by the values of its one or two settings. */
import type { Schemas } from "../../api/client";
import {
  convertFromApi,
  formatHyperparameterName,
  formatHyperparameterValue,
  type Hyperparameter,
  type HyperparameterValue,
  sortValues,
} from "./hyperparameters";

export type Report = Schemas["SweepReport"];
export type Cell = Schemas["SweepCell"];

export interface CellTable {
  /** The setting along the x axis, and its values. */
  setting: Hyperparameter;
  values: HyperparameterValue[];
  /** One for each value of the second setting. `cells` has an item for each of `values`. */
  rows: { label: string; cells: Cell[] }[];
}

const listSettings = (cell: Cell) => Object.keys(cell.settings) as Hyperparameter[];
const getValue = (cell: Cell, setting: Hyperparameter) => convertFromApi(cell.settings[setting]);

function describeSetting(setting: Hyperparameter, value: HyperparameterValue): string {
  return `${formatHyperparameterName(setting)} ${formatHyperparameterValue(setting, value)}`;
}

export function describeCell(cell: Cell): string {
  return listSettings(cell)
    .map((setting) => describeSetting(setting, getValue(cell, setting)))
    .join(" · ");
}

export function buildCellTable(cells: Cell[], preferredSetting: Hyperparameter | null): CellTable {
  const names = listSettings(cells[0]);
  const [setting, rowSetting] = names[1] === preferredSetting ? names.toReversed() : names;
  const listValues = (name: Hyperparameter) =>
    sortValues(
      name,
      cells.map((cell) => getValue(cell, name)),
    );
  const values = listValues(setting);
  const orderCells = (rowCells: Cell[]) =>
    values.flatMap((value) => rowCells.find((cell) => getValue(cell, setting) === value) ?? []);
  if (!rowSetting) return { setting, values, rows: [{ label: "", cells: orderCells(cells) }] };
  const rows = listValues(rowSetting).map((value) => ({
    label: describeSetting(rowSetting, value),
    cells: orderCells(cells.filter((cell) => getValue(cell, rowSetting) === value)),
  }));
  return { setting, values, rows };
}

export function locateCell({ rows }: CellTable, cell: Cell) {
  const rowIndex = rows.findIndex(({ cells }) => cells.includes(cell));
  return { rowIndex, valueIndex: rows[rowIndex].cells.indexOf(cell) };
}
