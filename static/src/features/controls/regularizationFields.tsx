/** Dropout, the validation split and early stopping. */
import { useState } from "preact/hooks";
import { Field, Select } from "../../components/controls";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { range } from "../../lib/math";
import { patchNetwork, patchNetworkWith } from "../network/commands";
import { getLayerName } from "../network/labels";
import { settings } from "../network/serverState";
import { getSplitFractions, VALIDATION_FRACTIONS } from "./splits";

const DROPOUT_PROBABILITIES = [0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7];
const EARLY_STOPPING_EPOCHS = [null, 5, 10, 20, 50, 100, 200];
const DEFAULT_VALIDATION_FRACTION = 0.2;

export function DropoutFields({ hasLayerSelector }: { hasLayerSelector: boolean }) {
  const hiddenLayers = settings.value.layers.slice(0, -1);
  const [chosenLayer, setChosenLayer] = useState<number | null>(null);
  const layer = chosenLayer && chosenLayer <= hiddenLayers.length ? chosenLayer : null;
  const isAffected = (index: number) => !layer || index === layer - 1;
  const values = new Set(
    hiddenLayers.filter((_, index) => isAffected(index)).map(({ dropout }) => dropout),
  );
  const setDropout = (dropout: number) =>
    patchNetworkWith(({ layers }) => ({
      layers: layers.map((old, index) =>
        index < layers.length - 1 && isAffected(index) ? { ...old, dropout } : old,
      ),
    }));
  if (!hiddenLayers.length) return null;
  return (
    <>
      <Field label={t("dropout")} help="dropout">
        <Select<number | null>
          value={values.size === 1 ? [...values][0] : null}
          options={DROPOUT_PROBABILITIES}
          formatOption={(p) => (p === null ? t("dropout-mixed") : formatTrimmed(p))}
          onChange={(p) => p !== null && setDropout(p)}
        />
      </Field>
      {hasLayerSelector && hiddenLayers.length > 1 && (
        <Field label={t("dropout-layers")} help="dropout">
          <Select
            value={layer}
            options={[null, ...range(1, hiddenLayers.length)]}
            formatOption={(option) => (option ? getLayerName(option) : t("dropout-all-layers"))}
            onChange={setChosenLayer}
          />
        </Field>
      )}
    </>
  );
}

export function ValidationField() {
  const fractions = getSplitFractions();
  if (!fractions) return null;
  return (
    <Field label={t("validation-fraction")} help="validation">
      <Select
        value={fractions.validation}
        options={VALIDATION_FRACTIONS.filter((fraction) => fraction + fractions.test < 0.999)}
        formatOption={(fraction) => `${Math.round(100 * fraction)}%`}
        onChange={(validation_fraction) => patchNetwork({ data: { validation_fraction } })}
      />
    </Field>
  );
}

/** Early stopping needs a validation split, so choosing it makes one, which starts a new run. */
export function EarlyStoppingField() {
  const [{ training, data }, fractions] = [settings.value, getSplitFractions()];
  if (!fractions && !data.validation_samples) return null;
  function setEarlyStopping(epochs: number | null) {
    const validation_fraction = Math.min(
      DEFAULT_VALIDATION_FRACTION,
      (1 - (fractions?.test ?? 0)) / 2,
    );
    patchNetwork({
      training: { early_stopping: epochs ? { epochs_without_improvement: epochs } : null },
      ...(epochs && !data.validation_samples ? { data: { validation_fraction } } : {}),
    });
  }
  return (
    <Field label={t("early_stopping")} help="early_stopping">
      <Select
        value={training.early_stopping?.epochs_without_improvement ?? null}
        options={EARLY_STOPPING_EPOCHS}
        formatOption={(count) => (count ? t("early-stopping-after", { count }) : t("option-off"))}
        onChange={setEarlyStopping}
      />
    </Field>
  );
}
