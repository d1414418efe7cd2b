import { Select } from "../../components/controls";
import { t } from "../../lib/i18n";
import { form } from "./formState";
import { createAxis, type SweepAxis, type SweepForm } from "./formText";
import {
  formatHyperparameterName,
  formatHyperparameterValue,
  HYPERPARAMETERS,
  type Hyperparameter,
  type HyperparameterValue,
  MAX_VALUE_COUNT,
  parseValues,
  sortValues,
} from "./hyperparameters";

export function SweepAxisSelector({
  axisIndex,
  onChange,
}: {
  axisIndex: 0 | 1;
  onChange: (changes: Partial<SweepForm>) => void;
}) {
  const { axes } = form.value;
  const { setting, values } = axes[axisIndex];
  const setAxis = (axis: SweepAxis) => onChange({ axes: axes.with(axisIndex, axis) });
  const availableSettings = (Object.keys(HYPERPARAMETERS) as Hyperparameter[]).filter(
    (name) => name !== axes[1 - axisIndex].setting,
  );
  const options = setting ? sortValues(setting, [...HYPERPARAMETERS[setting].all, ...values]) : [];
  return (
    <div class="row toolbar">
      <Select
        label={t(axisIndex ? "sweep-second" : "sweep-first")}
        value={setting}
        options={axisIndex ? [null, ...availableSettings] : availableSettings}
        formatOption={(name) => (name ? formatHyperparameterName(name) : t("sweep-vary-nothing"))}
        onChange={(name) => setAxis(createAxis(name))}
      />
      {setting &&
        options.map((value) => (
          <button
            key={value}
            type="button"
            aria-pressed={values.includes(value)}
            disabled={values.length >= MAX_VALUE_COUNT && !values.includes(value)}
            onClick={() =>
              setAxis({
                setting,
                values: options.filter(
                  (candidate) => values.includes(candidate) !== (candidate === value),
                ),
              })
            }
          >
            {formatHyperparameterValue(setting, value)}
          </button>
        ))}
      {setting && HYPERPARAMETERS[setting].scale !== "category" && (
        <ValuesInput
          key={setting}
          setting={setting}
          values={values}
          onChange={(newValues) => setAxis({ setting, values: newValues })}
        />
      )}
    </div>
  );
}

/** Adds the typed values on Enter or blur. Invalid text stays in the field, with the reason. */
function ValuesInput({
  setting,
  values,
  onChange,
}: {
  setting: Hyperparameter;
  values: HyperparameterValue[];
  onChange: (values: HyperparameterValue[]) => void;
}) {
  const hint = t(HYPERPARAMETERS[setting].isInteger ? "sweep-add-integers" : "sweep-add-numbers");
  function addValues(input: HTMLInputElement) {
    const parsedValues = parseValues(setting, input.value);
    const validValues = parsedValues.filter((value) => value !== undefined);
    const newValues = sortValues(setting, [...values, ...validValues]);
    if (validValues.length < parsedValues.length) input.setCustomValidity(hint);
    else if (newValues.length > MAX_VALUE_COUNT)
      input.setCustomValidity(t("sweep-value-limit", { limit: MAX_VALUE_COUNT }));
    if (!input.reportValidity() || !validValues.length) return;
    input.value = "";
    onChange(newValues);
  }
  return (
    <input
      class="number"
      aria-label={t("sweep-add-to", { setting: formatHyperparameterName(setting) })}
      placeholder={t("sweep-add")}
      title={hint}
      onInput={(event) => event.currentTarget.setCustomValidity("")}
      onChange={(event) => addValues(event.currentTarget)}
    />
  );
}
