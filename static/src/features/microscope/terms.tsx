/** The types and helpers shared by the stage builders. */
import type { ComponentChildren } from "preact";
import type { FramePayload, StagePayload } from "../../api/frames";
import { type Format, fitFormat, parenthesizeNegative, type Recompute } from "../../lib/arithmetic";
import { formatFixed, formatTrimmed } from "../../lib/format";
import { range } from "../../lib/math";
import {
  isThetaNotation,
  renderBiases,
  renderLayerValue,
  renderWeights,
} from "../network/notation";
import { settings } from "../network/serverState";
import { decimals, type Selection } from "../network/viewState";

/** A displayed matrix. `shape` is the full size; `rows` and `columns` are the visible window. */
export interface Term {
  label: ComponentChildren;
  shape: [number, number];
  rows: number;
  columns: number;
  getValue(row: number, column: number): number;
  /** Decimal places beyond those that the user chose. */
  extraDigits?: number;
  /** The neuron or the weight that a cell belongs to. A bias unit is unit −1. */
  getSelection(row: number, column: number): Selection;
}

/** Terms with operators between them. The last term is the result. */
export type Equation = (Term | string)[];

export interface StageView {
  formula: ComponentChildren;
  /** Further rules that `formula` relies on, on a line of their own. */
  definitions?: ComponentChildren;
  equations: Equation[];
  /** One cell's arithmetic, written out. */
  calculation: ComponentChildren;
  /** Whether a cell takes part in that arithmetic. */
  isOperand(cell: Selection): boolean;
  note: string;
}

/** The input of a stage builder. */
export interface StageContext {
  payload: FramePayload;
  stagePayload: StagePayload;
  widths: number[];
  hovered: Selection | null;
}

export const formatCell = (value: number) => formatFixed(value, decimals.value);

/** The formats of one calculation. `relation` is ≈ if the engine's rounding is visible. */
export interface LineFormat {
  formatPlain: Format;
  /** In brackets if negative, to follow an operator. */
  formatOperand: Format;
  /** In brackets unless it is a plain positive number, to take an exponent. */
  formatBase: Format;
  relation: "=" | "≈";
  /** Decimal places beyond those that the user chose. */
  extraDigits: number;
}

/** Finds the precision at which `recompute` gives `result`. Pass null if terms are omitted. */
export function chooseLineFormat(
  result: number,
  recompute: Recompute | null,
  maxExtraDigits?: number,
): LineFormat {
  const format = (value: number, extraDigits: number) =>
    formatFixed(value, decimals.value, extraDigits);
  const fitted = recompute ? fitFormat(format, result, recompute, maxExtraDigits) : formatCell;
  const plain = fitted ?? formatCell;
  return {
    formatPlain: plain,
    formatOperand: parenthesizeNegative(plain),
    formatBase: (value) => (/[−e]/.test(plain(value)) ? `(${plain(value)})` : plain(value)),
    relation: fitted ? "=" : "≈",
    extraDigits: plain(0.5).length - formatCell(0.5).length,
  };
}

export function createVectorTerm(
  label: ComponentChildren,
  layer: number,
  values: ArrayLike<number>,
  units: number[],
): Term {
  const hasBiasUnit = units[0] === -1;
  return {
    label,
    shape: [values.length + Number(hasBiasUnit), 1],
    rows: units.length,
    columns: 1,
    getValue: (row) => (units[row] < 0 ? 1 : values[units[row]]),
    getSelection: (row) => ({ layer, unit: units[row] }),
  };
}

/** The dropout mask of `layer` for this sample, or null if it has none. */
export function getDropoutMask({ payload }: StageContext, layer: number, units: number[]) {
  const { mask } = payload.layers[layer - 1];
  if (!mask) return null;
  const isKept = mask.map(Math.sign);
  const divisor = `(1 − ${formatTrimmed(settings.value.layers[layer - 1].dropout, 15)})`;
  const term = createVectorTerm(renderLayerValue("m", layer), layer, isKept, units);
  return {
    values: mask,
    formula: (
      <>
        {" "}
        ⊙ {term.label} / (1 − <i>p</i>)
      </>
    ),
    equation: ["⊙", term, `/ ${divisor}`],
    formatFactor: (unit: number) => ` × ${isKept[unit]} / ${divisor}`,
  };
}

export function transposeTerm(term: Term): Term {
  return {
    label: term.label,
    shape: [term.shape[1], term.shape[0]],
    rows: term.columns,
    columns: term.rows,
    getValue: (row, column) => term.getValue(column, row),
    getSelection: (row, column) => term.getSelection(column, row),
  };
}

/** The visible window of one layer's weights, and of every matrix with their shape. */
export class MatrixWindow {
  readonly units: number[];
  readonly inputs: number[];

  constructor(
    private readonly stageContext: StageContext,
    readonly layer: number,
  ) {
    this.units = range(stageContext.stagePayload.row, stageContext.stagePayload.row_count);
    this.inputs = range(stageContext.stagePayload.column, stageContext.stagePayload.column_count);
  }

  /** The input indices; Θ notation prepends the bias unit, −1. */
  get biasedInputs(): number[] {
    return isThetaNotation.value ? [-1, ...this.inputs] : this.inputs;
  }

  /** W and b, or Θ alone, each with the columns of [b | W] that it covers. */
  get parts(): { symbol: ComponentChildren; columns: number[] }[] {
    const main = {
      symbol: renderWeights(this.layer),
      columns: this.biasedInputs.map((input) => input + 1),
    };
    return isThetaNotation.value
      ? [main]
      : [main, { symbol: renderBiases(this.layer), columns: [0] }];
  }

  getValue(name: string, unit: number, column: number): number {
    const { matrices, row, column: first, column_count: columns } = this.stageContext.stagePayload;
    return matrices[name][(unit - row) * (columns + 1) + (column && column - first)];
  }

  createMatrixTerm(name: string, label: ComponentChildren, columns: number[]): Term {
    const { widths } = this.stageContext;
    const columnCount = Number(columns[0] === 0) + (columns.at(-1) ? widths[this.layer - 1] : 0);
    return {
      label,
      shape: [widths[this.layer], columnCount],
      rows: this.units.length,
      columns: columns.length,
      getValue: (row, column) => this.getValue(name, this.units[row], columns[column]),
      getSelection: (row, column) => ({
        layer: this.layer,
        unit: this.units[row],
        column: columns[column],
      }),
    };
  }

  /** The cell whose calculation is displayed: the hovered row and column, or else the first. */
  get selectedCell(): { unit: number; column: number } {
    const { hovered } = this.stageContext;
    const unit = hovered?.layer === this.layer ? hovered.unit : -1;
    const column =
      hovered?.layer === this.layer - 1 && hovered.column === undefined
        ? hovered.unit + 1
        : hovered?.layer === this.layer
          ? hovered.column
          : undefined;
    const isVisible = column === 0 || this.inputs.includes((column ?? 0) - 1);
    return {
      unit: this.units.includes(unit) ? unit : this.units[0],
      column: isVisible ? (column as number) : this.inputs[0] + 1,
    };
  }
}

/** The visible units of an elementwise stage, and the one whose calculation is displayed. */
export function getVisibleUnits({ stagePayload, hovered }: StageContext) {
  const units = range(stagePayload.row, stagePayload.row_count);
  const unit =
    hovered?.layer === stagePayload.layer && units.includes(hovered.unit) ? hovered.unit : units[0];
  return { units, unit };
}

const MAX_ADDENDS = 8;

/** a + b + …, truncated to the addends around `selectedIndex`. */
export function renderSum(
  indices: number[],
  total: number,
  selectedIndex: number | null,
  formatAddend: (index: number) => string,
) {
  const maxCount = decimals.value > 4 ? MAX_ADDENDS / 2 : MAX_ADDENDS;
  const start = Math.max(
    0,
    Math.min(indices.indexOf(selectedIndex ?? -1) - 1, indices.length - maxCount),
  );
  const visibleIndices = indices.slice(start, start + maxCount);
  return (
    <>
      {visibleIndices[0] > 0 && "… + "}
      {visibleIndices.map((index, termIndex) => (
        <span key={index}>
          {termIndex > 0 && " + "}
          <span class={index === selectedIndex ? "addend selected" : "addend"}>
            {formatAddend(index)}
          </span>
        </span>
      ))}
      {visibleIndices[visibleIndices.length - 1] < total - 1 && " + …"}
    </>
  );
}
