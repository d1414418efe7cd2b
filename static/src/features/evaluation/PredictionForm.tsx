/** A form for a custom row, initialised from the selected sample. */
import { api, buildIdParams, readBody } from "../../api/client";
import type { PointsPayload } from "../../api/frames";
import { Field, Select } from "../../components/controls";
import { createDraftCount, NumberInput } from "../../components/NumberInput";
import { ResultView } from "../../components/ResultView";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { parseNumber } from "../../lib/parseNumber";
import { framePayload, points, settings } from "../network/serverState";
import { customSample, customSampleStatus } from "../network/viewState";
import { Prediction } from "./Prediction";

const draftCount = createDraftCount();

/** The server parses `text` with the table's options. Only arithmetic such as 1/2 is local. */
async function parseCell(column: string, text: string): Promise<number | null> {
  const value = parseNumber(text);
  const cell = /[/*^×÷π√¼-¾]|pi|sqrt/.test(text) && !Number.isNaN(value) ? value : text;
  const { understood: parsedRow } = await readBody(
    api.POST("/api/v1/networks/{id}/predict", {
      ...buildIdParams(settings.value.id),
      body: { rows: [{ [column]: cell }] },
    }),
  );
  return parsedRow?.[column] as number | null;
}

/** Uses the file's decimal mark and unit, so that an edited value parses the same way. */
function formatCell(
  value: number,
  { decimal_mark, unit }: PointsPayload["columns"][number],
): string {
  const numberText = formatTrimmed(unit === "%" ? 100 * value : value, 10).replace(
    ".",
    decimal_mark,
  );
  return unit && unit !== "%" ? `${numberText} ${unit}` : numberText + unit;
}

const getRow = () =>
  customSample.value?.x ??
  Array.from(framePayload.value.point, (value) => (Number.isNaN(value) ? null : value));

function setCell(index: number, value: number | null) {
  customSample.value = { x: getRow().with(index, value), y: [...framePayload.value.target] };
}

export function PredictionForm() {
  const row = getRow();
  return (
    <>
      <div class="prediction-form" key={settings.value.id}>
        {points.value.columns.map((column, index) => {
          const [{ name, categories }, value] = [column, row[index] ?? null];
          return (
            <Field key={name} label={name}>
              {categories.length ? (
                <Select
                  value={value}
                  options={[...categories.keys(), null]}
                  formatOption={(code) => (code === null ? t("unknown") : categories[code])}
                  onChange={(code) => setCell(index, code)}
                />
              ) : (
                <NumberInput
                  label={name}
                  displayValue={value === null ? "" : formatCell(value, column)}
                  placeholder={t("unknown")}
                  draftCount={draftCount}
                  parse={(text) => parseCell(name, text)}
                  onChange={(parsedValue) => setCell(index, parsedValue)}
                  onClear={() => setCell(index, null)}
                />
              )}
            </Field>
          );
        })}
      </div>
      <div class="prediction-result">
        <ResultView state={draftCount.value ? "stale" : customSampleStatus.value}>
          <Prediction />
        </ResultView>
      </div>
    </>
  );
}
