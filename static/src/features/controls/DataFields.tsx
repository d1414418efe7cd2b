/** The data panel's settings as single fields, for a lesson step or an embed that names them. */
import { Field, Select } from "../../components/controls";
import { formatCount, formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { isControlVisible } from "../layout/visibility";
import { patchNetwork, preferProximalL1 } from "../network/commands";
import { catalogue, settings } from "../network/serverState";
import { selectDataset } from "./DataPanel";
import { getSplitFractions, NOISE_LEVELS, SAMPLE_COUNTS, TEST_FRACTIONS } from "./splits";

export function DataFields() {
  const [{ generated }, fractions] = [settings.value.data, getSplitFractions()];
  return (
    <>
      {isControlVisible("dataset") && <DatasetField />}
      {isControlVisible("samples") && generated && (
        <Field label={t("samples")} help="samples">
          <Select
            value={generated.samples}
            options={SAMPLE_COUNTS}
            formatOption={formatCount}
            onChange={(samples) => patchNetwork({ data: { samples } })}
          />
        </Field>
      )}
      {isControlVisible("noise") && generated && (
        <Field label={t("noise")} help="noise">
          <Select
            value={generated.noise}
            options={NOISE_LEVELS}
            formatOption={(noise) => formatTrimmed(noise)}
            onChange={(noise) => patchNetwork({ data: { noise } })}
          />
        </Field>
      )}
      {isControlVisible("split") && fractions && (
        <Field label={t("test-fraction")} help="test">
          <Select
            value={fractions.test}
            options={TEST_FRACTIONS}
            formatOption={(fraction) => `${Math.round(100 * fraction)}%`}
            onChange={(test_fraction) => patchNetwork({ data: { test_fraction } })}
          />
        </Field>
      )}
    </>
  );
}

function DatasetField() {
  const { datasets, bundled } = catalogue.value;
  const source = settings.value.data.generated ?? settings.value.data.bundled;
  function selectByName(name: string) {
    for (const entry of datasets) if (entry.dataset === name) selectDataset(entry);
    for (const { dataset, preset } of bundled)
      if (dataset === name) patchNetwork({ ...preferProximalL1(preset), data: { dataset } });
  }
  return (
    <Field label={t("data")}>
      <Select<string>
        value={source?.dataset ?? ""}
        options={[...datasets, ...bundled].map(({ dataset }) => dataset)}
        formatOption={(name) => (name ? t(`dataset-${name}`) : "–")}
        onChange={selectByName}
      />
    </Field>
  );
}
