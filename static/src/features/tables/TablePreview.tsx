/** A preview of the parsed table, with editable options. */
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Checkbox, Field, SegmentedControl, Select } from "../../components/controls";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { settings } from "../network/serverState";
import { formatQuantity } from "./formatQuantity";
import { ParseOptionsForm } from "./ParseOptionsForm";
import { TableNotes } from "./TableNotes";
import type { Table } from "./upload";

type Column = Table["columns"][number];
type TableSelection = Schemas["TableData-Input"];

interface Props {
  table: Table;
  isPending: boolean;
  onReparse: (changes: Schemas["ParseOptions-Input"]) => void;
  onTrain: (data: TableSelection) => void;
  children: ComponentChildren;
}

const PAGE_SIZE = 40;

export function TablePreview({ table, isPending, onReparse, onTrain, children }: Props) {
  const { columns, suggested } = table;
  const currentSelection =
    settings.value.data.table?.table === table.id ? settings.value.data.table : null;
  const [selection, setSelection] = useState<Partial<TableSelection>>(currentSelection ?? {});
  const [inputOverrides, setInputOverrides] = useState<Record<string, boolean>>(() =>
    Object.fromEntries(
      currentSelection?.inputs
        ? columns.map(({ name }) => [name, !!currentSelection.inputs?.includes(name)])
        : [],
    ),
  );
  const showsCodes = useSignal(false);
  const [visibleColumnCount, setVisibleColumnCount] = useState(PAGE_SIZE);

  const findColumn = (name?: string | null) => columns.find((column) => column.name === name);
  const target = findColumn(selection.target) ?? (findColumn(suggested.target) as Column);
  const task = target.kind === "number" ? (selection.task ?? target.task) : "classification";
  const canBeInput = (column: Column) => column !== target && column.kind !== "text";
  const isDefaultInput = (column: Column) =>
    (!column.left_out || suggested.inputs.includes(column.name)) &&
    !(column.is_numbered_target && target.is_numbered_target);
  const isInput = (column: Column) =>
    canBeInput(column) &&
    (Object.hasOwn(inputOverrides, column.name)
      ? inputOverrides[column.name]
      : isDefaultInput(column));
  const inputs = columns.filter(isInput).map(({ name }) => name);

  return (
    <>
      <ParseOptionsForm table={table} onReparse={onReparse}>
        <Checkbox label={t("edit-missing-values")} state={showsCodes} />
      </ParseOptionsForm>
      <div class="preview">
        <table>
          <thead>
            <tr>
              {columns.slice(0, visibleColumnCount).map((column) => (
                <th key={column.name} class={column === target ? "target" : undefined}>
                  <label title={column.name}>
                    <input
                      type="checkbox"
                      checked={isInput(column)}
                      disabled={!canBeInput(column)}
                      hidden={column === target}
                      onChange={() =>
                        setInputOverrides({ ...inputOverrides, [column.name]: !isInput(column) })
                      }
                    />
                    <span class="truncate">{column.name}</span>
                  </label>
                  <Select
                    label={t("kind-of", { column: column.name })}
                    value={column.kind}
                    options={["number", "category", "text"] as const}
                    formatOption={(kind) => t(`kind-${kind}`)}
                    onChange={(kind) => onReparse({ kinds: { [column.name]: kind } })}
                  />
                  {showsCodes.value && (
                    <MissingValuesInput name={column.name} table={table} onReparse={onReparse} />
                  )}
                  <span class="secondary-text">
                    {describeColumn(column, isInput(column), target)}
                  </span>
                </th>
              ))}
              {visibleColumnCount < columns.length && (
                <td>
                  <button
                    type="button"
                    onClick={() => setVisibleColumnCount(visibleColumnCount + 5 * PAGE_SIZE)}
                  >
                    {t("show-more")}
                  </button>
                </td>
              )}
            </tr>
          </thead>
          <tbody>
            {table.first_rows.map((row, index) => (
              <tr key={index}>
                {columns.slice(0, visibleColumnCount).map((column, index) => (
                  <td
                    key={column.name}
                    class={column === target ? "target" : isInput(column) ? undefined : "unused"}
                  >
                    {typeof row[index] === "number" ? formatCell(row[index]) : (row[index] ?? "–")}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="secondary-text">
        {t("table-size", { rows: table.rows, columns: columns.length, inputs: inputs.length })}{" "}
        {target.missing > 0 && t("rows-without-target", { count: target.missing })}
      </p>
      <TableNotes notes={table.notes} isPending={isPending} onReparse={onReparse} />
      <div class="row table-actions">
        <Field label={t("target")}>
          <Select
            value={target.name}
            options={columns.filter(({ kind }) => kind !== "text").map(({ name }) => name)}
            formatOption={String}
            onChange={(name) => setSelection({ ...selection, target: name, task: null })}
          />
        </Field>
        <SegmentedControl
          label={t("task")}
          value={task}
          options={target.kind === "number" ? (["classification", "regression"] as const) : [task]}
          formatOption={(option) => t(`task-${option}`)}
          onChange={(task) => setSelection({ ...selection, task })}
        />
        {children}
        <button
          type="button"
          class="primary align-end"
          disabled={isPending}
          onClick={() =>
            onTrain({ ...selection, table: table.id, target: target.name, inputs, task })
          }
        >
          {t(currentSelection ? "apply-columns" : "build-network")}
        </button>
      </div>
    </>
  );
}

/** Codes are separated by semicolons, since one may hold a comma or a space. */
function MissingValuesInput({
  name,
  table,
  onReparse,
}: { name: string } & Pick<Props, "table" | "onReparse">) {
  const codesByColumn = table.reading.missing_values ?? {};
  const codes = Object.hasOwn(codesByColumn, name) ? codesByColumn[name] : null;
  return (
    <input
      key={String(codes)}
      class="codes"
      aria-label={t("missing-values-of", { column: name })}
      placeholder={codes ? t("no-missing-values") : "NA; N/A; ?"}
      defaultValue={codes?.join("; ")}
      onChange={({ currentTarget: { value } }) =>
        onReparse({
          missing_values: {
            [name]: value
              .split(/[;；]/)
              .map((code) => code.trim())
              .filter(Boolean),
          },
        })
      }
    />
  );
}

function describeColumn(column: Column, isInput: boolean, target: Column) {
  const { left_out, missing, kind, distinct } = column;
  const isOtherTarget = column.is_numbered_target && target.is_numbered_target;
  if (column === target) return t("target-column");
  if (!isInput) return t(`left-out-${left_out ?? (isOtherTarget ? "other_target" : "not_chosen")}`);
  if (missing) return t("missing-value-count", { count: missing });
  return kind === "category" ? t("category-count", { count: distinct }) : "\u00a0";
}

/** Keeps all of a cell's digits, so that a misread decimal mark is visible. */
function formatCell(value: number): string {
  return Math.abs(value) >= 1e4 ? formatQuantity(value, 12) : formatTrimmed(value, 8);
}
