/** The settings that fold away. They are loaded lazily. */
import en from "../../../locales/en/settings.ftl";
import zh from "../../../locales/zh/settings.ftl";
import { Field, Select } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { formatTrimmed } from "../../lib/format";
import { addMessages, t } from "../../lib/i18n";
import { isControlVisible, isPanelVisible } from "../layout/visibility";
import { patchNetwork, updatePlayback } from "../network/commands";
import { catalogue, settings } from "../network/serverState";
import { targetLoss } from "../network/viewState";
import { DataFields } from "./DataFields";
import { CoefficientFields, ScheduleFields } from "./optimizerFields";
import { PenaltySelect } from "./PenaltySelect";
import { DropoutFields, EarlyStoppingField, ValidationField } from "./regularizationFields";

addMessages({ en, zh });

export function MoreSettings() {
  const { training, data } = settings.value;
  return (
    <>
      <h3>{t("section-descent")}</h3>
      <LossField />
      <Field label={t("exact-rate")} help="learning_rate">
        <NumberInput
          displayValue={formatTrimmed(training.learning_rate)}
          min={0}
          onChange={(learning_rate) => patchNetwork({ training: { learning_rate } })}
        />
      </Field>
      <CoefficientFields />
      <ScheduleFields />
      <h3>{t("section-regularization")}</h3>
      <DropoutFields hasLayerSelector />
      <PenaltySelect name="l1" />
      {training.l1 > 0 && (
        <Field label={t("l1_update")} help="l1">
          <Select
            value={training.l1_update}
            options={["proximal", "subgradient"] as const}
            formatOption={(name) => t(`l1_update-${name}`)}
            onChange={(l1_update) => patchNetwork({ training: { l1_update } })}
          />
        </Field>
      )}
      <h3>{t("section-stopping")}</h3>
      <TargetLossField />
      {data.validation_samples > 0 && <EarlyStoppingField />}
      <h3>{t("resets-weights")}</h3>
      <ValidationField />
      {!data.validation_samples && <EarlyStoppingField />}
      <InitializerFields />
      <SeedAndPrecisionFields />
    </>
  );
}

/** The folded settings that a lesson step or an embed names as its controls. */
export function ChosenOptions() {
  return (
    <>
      {!isPanelVisible("data") && <DataFields />}
      {isControlVisible("loss") && <LossField />}
      {isControlVisible("init") && <InitializerFields />}
      {isControlVisible("coefficients") && <CoefficientFields />}
      {isControlVisible("schedule") && <ScheduleFields />}
      {isControlVisible("l1") && <PenaltySelect name="l1" />}
      {isControlVisible("dropout") && <DropoutFields hasLayerSelector={false} />}
      {isControlVisible("validation") && <EarlyStoppingField />}
      {isControlVisible("target_loss") && <TargetLossField />}
    </>
  );
}

function LossField() {
  return (
    <Field label={t("loss")} help="loss">
      <Select
        value={settings.value.loss}
        options={catalogue.value.losses}
        formatOption={(name) => t(`loss-${name}`)}
        onChange={(loss) => patchNetwork({ loss })}
      />
    </Field>
  );
}

function setTargetLoss(loss: number | null) {
  targetLoss.value = loss;
  updatePlayback();
}

function TargetLossField() {
  return (
    <Field label={t("target-loss")} help="target-loss">
      <NumberInput
        displayValue={targetLoss.value === null ? "" : formatTrimmed(targetLoss.value)}
        placeholder={t("target-none")}
        min={0}
        onChange={setTargetLoss}
        onClear={() => setTargetLoss(null)}
      />
    </Field>
  );
}

function InitializerFields() {
  const { init, init_scale } = settings.value;
  return (
    <>
      <Field label={t("init")} help="init">
        <Select
          value={init}
          options={catalogue.value.initializers}
          formatOption={(name) => t(`init-${name}`)}
          onChange={(init) => patchNetwork({ init })}
        />
      </Field>
      {init_scale !== null && (
        <Field label={t("init_scale")} help="init">
          <NumberInput
            displayValue={formatTrimmed(init_scale)}
            min={0}
            onChange={(init_scale) => patchNetwork({ init_scale })}
          />
        </Field>
      )}
    </>
  );
}

function SeedAndPrecisionFields() {
  const { seed, dtype } = settings.value;
  return (
    <>
      <Field label={t("seed")} help="seed">
        <NumberInput
          displayValue={String(seed)}
          isInteger
          min={0}
          max={Number.MAX_SAFE_INTEGER}
          onChange={(seed) => patchNetwork({ seed })}
        />
      </Field>
      <Field label={t("dtype")} help="dtype">
        <Select
          value={dtype}
          options={["float64", "float32"] as const}
          formatOption={String}
          onChange={(dtype) => patchNetwork({ dtype })}
        />
      </Field>
    </>
  );
}
