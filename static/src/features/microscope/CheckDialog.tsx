/** "Check my numbers": the student's values for the selected sample, graded by the server. */
import { useState } from "preact/hooks";
import { api, readBody, type Schemas } from "../../api/client";
import { useRequestState } from "../../api/requestState";
import { useSavedNumbers } from "../../api/userStorage";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Select } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { MathSymbol } from "../../components/MathSymbol";
import { createDraftCount, NumberInput } from "../../components/NumberInput";
import { ResultView } from "../../components/ResultView";
import { t } from "../../lib/i18n";
import { range } from "../../lib/math";
import { getLayerName } from "../network/labels";
import {
  isThetaNotation,
  renderBiases,
  renderLayerValue,
  renderPartial,
  renderWeights,
} from "../network/notation";
import { framePayload, getLayerWidths, network, settings } from "../network/serverState";

type Quantity = NonNullable<Schemas["CheckResult"]["quantity"]>;

const MAX_PARAMETERS = 500;
const draftCount = createDraftCount();

export function CheckDialog({ onClose }: { onClose: () => void }) {
  // Snapshot the step and the sample, because training may continue.
  const [{ id, step, x, y, widths }] = useState(() => ({
    id: settings.value.id,
    step: network.value.step,
    x: [[...framePayload.value.input]],
    y: [[...framePayload.value.target]],
    widths: getLayerWidths(settings.value),
  }));
  const saved = useSavedNumbers(`check.${JSON.stringify([widths, x, y])}`);
  const enteredValues = saved.numbers;
  const [digits, setDigits] = useState(4);
  const request = useRequestState<Schemas["CheckResult"]>();
  const [checkedInput, setCheckedInput] = useState<string | null>(null);
  const input = JSON.stringify([enteredValues, digits]);
  const status = checkedInput === input && !draftCount.value ? request.status.value : "stale";
  const result = status === "current" ? request.value.value : null;
  const layers = range(1, widths.length - 1);

  const getShape = (layer: number, name: Quantity) => [
    widths[layer],
    name === "dW" ? widths[layer - 1] : 1,
  ];
  const getCells = (layer: number, name: Quantity) => {
    const [rows, columns] = getShape(layer, name);
    return range(0, rows).map((row) =>
      range(0, columns).map((column) => enteredValues[[layer, name, row, column].join()] ?? null),
    );
  };

  function submitCheck(event: SubmitEvent) {
    event.preventDefault();
    const answers = layers.map((layer) => {
      const [z, a, delta, db] = (["z", "a", "delta", "db"] as const).map((name) =>
        getCells(layer, name).flat(),
      );
      return { z: [z], a: [a], delta: [delta], dW: getCells(layer, "dW"), db };
    });
    const params = { path: { id }, query: { step } };
    setCheckedInput(input);
    const body = { x, y, digits, layers: answers, dropout: true }; // As the microscope shows it.
    request.runRequest(() => readBody(api.POST("/api/v1/networks/{id}/check", { params, body })));
  }

  const renderInputs = (layer: number, name: Quantity) => {
    const [rows, columns] = getShape(layer, name);
    const [wrongRow, wrongColumn] =
      name === "dW" ? (result?.index ?? []) : [result?.index?.at(-1), 0];
    return (
      <fieldset key={name}>
        <legend>{renderSymbol(layer, name)}</legend>
        <div style={{ gridTemplateColumns: `repeat(${columns}, 78px)` }}>
          {range(0, rows * columns).map((index) => {
            const [row, column] = [Math.floor(index / columns), index % columns];
            const key = [layer, name, row, column].join();
            const setValue = (entered: number | null) => saved.setNumber(key, entered);
            const isIncorrect =
              result?.layer === layer &&
              result.quantity === name &&
              wrongRow === row &&
              wrongColumn === column;
            return (
              <span key={key} class={isIncorrect ? "wrong" : undefined}>
                <NumberInput
                  label={`${getLayerName(layer)} ${name} ${row + 1},${column + 1}`}
                  displayValue={String(enteredValues[key] ?? "")}
                  draftCount={draftCount}
                  isSaved
                  onChange={setValue}
                  onClear={() => setValue(null)}
                />
              </span>
            );
          })}
        </div>
      </fieldset>
    );
  };

  return (
    <Dialog title={t("check-title")} onClose={onClose}>
      {settings.value.parameters > MAX_PARAMETERS ? (
        <p>{t("check-too-large")}</p>
      ) : (
        <form class="check-form" onSubmit={submitCheck}>
          <p class="secondary-text">
            {t("check-explained", { step })}{" "}
            {settings.value.layers.some((layer) => layer.dropout) && t("check-dropout")}
          </p>
          <div class="check-inputs">
            {layers.map((layer) => (
              <section key={layer}>
                <h3>{getLayerName(layer)}</h3>
                {(
                  [
                    "z",
                    "a",
                    "delta",
                    ...(isThetaNotation.value ? ["db", "dW"] : ["dW", "db"]),
                  ] as Quantity[]
                ).map((name) => renderInputs(layer, name))}
              </section>
            ))}
          </div>
          <div class="result-message" role="status">
            {checkedInput !== null && (
              <ResultView
                state={status}
                message={status === "failed" ? request.error.value?.message : t("check-stale")}
              >
                {result && <CheckResultMessage result={result} />}
              </ResultView>
            )}
          </div>
          <div class="row">
            <Select
              label={t("check-digits")}
              value={digits}
              options={range(2, 8)}
              formatOption={(count) => t("check-digits-count", { count })}
              onChange={setDigits}
            />
            {Object.keys(enteredValues).length > 0 && (
              <ConfirmButton
                label={t("check-clear")}
                warning={t("check-clear-warning")}
                onConfirm={saved.clearNumbers}
              />
            )}
            <button type="submit" class="primary align-end">
              {t("check")}
            </button>
          </div>
        </form>
      )}
    </Dialog>
  );
}

function renderSymbol(layer: number, name: Quantity) {
  if (name === "dW")
    return renderPartial(
      "R",
      isThetaNotation.value ? (
        <MathSymbol symbol="Θ" layer={layer} index="i,j≥1" />
      ) : (
        renderWeights(layer)
      ),
    );
  if (name === "db")
    return renderPartial(
      "R",
      isThetaNotation.value ? (
        <MathSymbol symbol="Θ" layer={layer} index="i,0" />
      ) : (
        renderBiases(layer)
      ),
    );
  return renderLayerValue(name === "delta" ? "δ" : name, layer);
}

function CheckResultMessage({ result }: { result: Schemas["CheckResult"] }) {
  if (!result.layer || !result.quantity) return <b>{t("check-correct")}</b>;
  return (
    <>
      <p>
        <b>{t("check-first-error")}</b> {renderSymbol(result.layer, result.quantity)}
      </p>
      {result.mistakes.map(({ mistake, message }) => (
        <p key={mistake}>{message}</p>
      ))}
      {result.mistakes.length !== 1 && (
        <p class="secondary-text">
          {t(result.mistakes.length ? "check-several" : "check-unknown")}
        </p>
      )}
    </>
  );
}
