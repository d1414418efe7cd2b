/** Selects the microscope's sample: an index into the data, or custom values. */
import { Select } from "../../components/controls";
import { createDraftCount, NumberInput } from "../../components/NumberInput";
import { formatTrimmed, subscriptDigits } from "../../lib/format";
import { t } from "../../lib/i18n";
import { range } from "../../lib/math";
import { framePayload, settings } from "../network/serverState";
import { customSample, selectSample } from "../network/viewState";

const MAX_EDITABLE_VALUES = 4;
export const sampleDraftCount = createDraftCount();

export function SampleEditor() {
  const { sample, point, target, sample_error: sampleError } = framePayload.value;
  const { train_samples, validation_samples, test_samples, classes, prepared } =
    settings.value.data;
  // Prefer `customSample`, because the frame can lag behind the last edit.
  const values = (!sampleError && customSample.value) || { x: [...point], y: [...target] };
  const updateSample = (part: Partial<typeof values>) => {
    customSample.value = { ...values, ...part };
  };
  const renderInputs = (name: "x" | "y") =>
    values[name].map((value, index) => {
      const label = values[name].length > 1 ? subscriptDigits(`${name}${index + 1}`) : name;
      return (
        <span class="row" key={label}>
          <i>{label}</i>
          <NumberInput
            label={label}
            displayValue={formatTrimmed(value ?? 0, customSample.value ? 10 : 4)}
            draftCount={sampleDraftCount}
            min={-1e20}
            max={1e20}
            onChange={(entered) => updateSample({ [name]: values[name].with(index, entered) })}
          />
        </span>
      );
    });
  const isEditable =
    !prepared &&
    values.x.length <= MAX_EDITABLE_VALUES &&
    values.y.length <= (classes ? 64 : MAX_EDITABLE_VALUES);
  return (
    <div class="sample-editor">
      <span class="row">
        {t("sample")}
        <NumberInput
          label={t("microscope-sample")}
          displayValue={sample === null ? "" : String(sample)}
          draftCount={sampleDraftCount}
          placeholder="–"
          isInteger
          min={0}
          max={train_samples + validation_samples + test_samples - 1}
          onChange={selectSample}
        />
      </span>
      {(sample ?? 0) >= train_samples && <span class="secondary-text">{t("from-test-split")}</span>}
      {isEditable && renderInputs("x")}
      {isEditable && values.y.length > 1 && classes > 0 ? (
        <Select
          label="y"
          value={values.y.indexOf(1)}
          options={range(0, classes)}
          formatOption={(label) => t("class", { label })}
          onChange={(label) =>
            updateSample({ y: values.y.map((_, index) => Number(index === label)) })
          }
        />
      ) : (
        isEditable && renderInputs("y")
      )}
      {sampleError && (
        <span class="error-message" role="alert">
          {t("invalid-target")}
        </span>
      )}
    </div>
  );
}
