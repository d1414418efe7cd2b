import { SlidersHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import { Field, Select } from "../../components/controls";
import { lazy } from "../../components/lazy";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { type Control, isControlVisible, isPanelVisible } from "../layout/visibility";
import { patchNetwork } from "../network/commands";
import { catalogue, settings } from "../network/serverState";
import { FeatureSelector } from "./DataPanel";
import { PenaltySelect } from "./PenaltySelect";

const LEARNING_RATES = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5, 1, 3, 10];
const BATCH_SIZES = [1, 2, 5, 10, 20, 32, 64, 128, null];
const FOLDED_CONTROLS: Control[] = [
  ...(["dataset", "samples", "noise", "split", "loss", "init", "coefficients"] as const),
  ...(["l1", "schedule", "dropout", "validation", "target_loss"] as const),
];

const MoreSettings = lazy(async () => (await import("./MoreSettings")).MoreSettings);
const ChosenOptions = lazy(async () => (await import("./MoreSettings")).ChosenOptions);

export function TrainingSettings() {
  const { training, data } = settings.value;
  return (
    <section class="settings" aria-label={t("settings")}>
      {!isPanelVisible("data") && isControlVisible("features") && (
        <FeatureSelector selectedFeatures={data.features} />
      )}
      <Field
        label={t("learning_rate")}
        help="learning_rate"
        hidden={!isControlVisible("learning_rate")}
      >
        <Select
          value={training.learning_rate}
          options={LEARNING_RATES}
          formatOption={(rate) => formatTrimmed(rate)}
          onChange={(learning_rate) => patchNetwork({ training: { learning_rate } })}
        />
      </Field>
      <Field label={t("batch_size")} help="batch_size" hidden={!isControlVisible("batch_size")}>
        <Select
          value={training.batch_size}
          options={BATCH_SIZES}
          formatOption={(size) => size ?? t("batch-all")}
          onChange={(batch_size) => patchNetwork({ training: { batch_size } })}
        />
      </Field>
      <Field label={t("optimizer")} help="optimizer" hidden={!isControlVisible("optimizer")}>
        <Select
          value={training.optimizer}
          options={catalogue.value.optimizers}
          formatOption={(name) => t(`optimizer-${name}`)}
          onChange={(optimizer) => patchNetwork({ training: { optimizer } })}
        />
      </Field>
      {isControlVisible("l2") && <PenaltySelect name="l2" />}
      {!isControlVisible() && isControlVisible(...FOLDED_CONTROLS) && <ChosenOptions />}
      {isControlVisible("more") && <MoreButton />}
    </section>
  );
}

/** The names of the folded options that are in use. */
function listActiveOptions(): string[] {
  const { training, layers, init } = settings.value;
  const coefficientNames = Object.keys(catalogue.value.optimizer_coefficients[training.optimizer]);
  const isActive = {
    dropout: layers.some((layer) => layer.dropout),
    l1: training.l1,
    schedule: training.schedule,
    early_stopping: training.early_stopping,
    coefficients: Object.entries(training).some(
      ([name, value]) => coefficientNames.includes(name) && value !== null,
    ),
    init: init !== "xavier",
  };
  return Object.entries(isActive).flatMap(([name, value]) => (value ? [t(name)] : []));
}

function MoreButton() {
  const [wasOpened, setWasOpened] = useState(false);
  const names = listActiveOptions();
  return (
    <div class="more">
      <span class="active-options" title={names.join(", ")}>
        {names.length > 1 ? t("options-in-use", { count: names.length }) : names[0]}
      </span>
      <button type="button" class="borderless" popovertarget="more-settings">
        <SlidersHorizontal size={16} aria-hidden />
        {t("more")}
      </button>
      <div
        id="more-settings"
        class="more-settings"
        popover="auto"
        onToggle={() => setWasOpened(true)}
      >
        {wasOpened && <MoreSettings />}
      </div>
    </div>
  );
}
