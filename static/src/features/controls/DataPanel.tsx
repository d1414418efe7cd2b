import { Pencil, Sparkles } from "lucide-preact";
import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { traceCircle } from "../../components/axes";
import { Canvas, type DrawFunction } from "../../components/Canvas";
import { Menu, SegmentedControl, Slider } from "../../components/controls";
import { getClassColor, getSignedColor } from "../../lib/colors";
import { formatCount, formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { MaximizeButton } from "../layout/MaximizeButton";
import { isBasic } from "../layout/visibility";
import { lessonParameters } from "../lessons/lessonContext";
import { selectStage } from "../microscope/navigation";
import {
  enqueueCommand,
  patchNetwork,
  patchNetworkWith,
  preferProximalL1,
} from "../network/commands";
import { startDrawing } from "../network/drawnPoints";
import { formatFeatureName } from "../network/labels";
import { catalogue, settings } from "../network/serverState";
import { openExample } from "../network/session";
import { customSample, hasFixedRange, selectedSampleIndex } from "../network/viewState";
import {
  getSelectedDataset,
  getSplitFractions,
  NOISE_LEVELS,
  SAMPLE_COUNTS,
  TEST_FRACTIONS,
  VALIDATION_FRACTIONS,
} from "./splits";
import { TableDatasets, TableDescription } from "./TableDatasets";

type DatasetEntry = Schemas["DatasetEntry"];

const CURVE_SAMPLING = { samples: 100, noise: 0.2 };
const PLANE_SAMPLING = { samples: 500, noise: 0 };
export const BASIC_DATASETS = ["circle", "xor", "gaussians", "moons", "spiral"];

export function DataPanel() {
  const { data } = settings.value;
  const isTableData = data.prepared !== null;
  const [showsTables, setShowsTables] = useState(isTableData);
  useLayoutEffect(() => setShowsTables(isTableData), [isTableData]);
  return (
    <section class="card data" aria-labelledby="data-title">
      <header>
        <h2 id="data-title">{t("data")}</h2>
        <SegmentedControl
          label={t("data")}
          value={showsTables}
          options={[false, true]}
          formatOption={(option) => t(option ? "data-tables" : "data-generated")}
          onChange={setShowsTables}
        />
      </header>
      <MaximizeButton panel="data" />
      <div class="body">
        {showsTables ? <TableDatasets /> : <GeneratedDatasets />}
        {showsTables === isTableData && (
          <>
            <SamplingControls />
            {data.features.length > 0 && data.kind !== "given" && (
              <FeatureSelector selectedFeatures={data.features} />
            )}
            <p class="secondary-text">
              {t(data.validation_samples ? "split-counts-validation" : "split-counts", {
                train: data.train_samples,
                validation: data.validation_samples,
                test: data.test_samples,
              })}
            </p>
            <TableDescription />
          </>
        )}
      </div>
    </section>
  );
}

/** A few data sets, by name. */
export function BasicDataPanel() {
  const selectedEntry = getSelectedDataset();
  return (
    <section class="card data" aria-labelledby="data-title">
      <header>
        <h2 id="data-title">{t("basic-data")}</h2>
      </header>
      <div class="body">
        <div class="thumbnails named">
          {catalogue.value.datasets
            .filter(({ dataset }) => BASIC_DATASETS.includes(dataset))
            .map((entry) => (
              <DatasetThumbnail
                key={entry.dataset}
                entry={entry}
                isSelected={entry === selectedEntry}
              />
            ))}
        </div>
      </div>
    </section>
  );
}

function GeneratedDatasets() {
  const { data } = settings.value;
  const entry = getSelectedDataset();
  return (
    <>
      <div class="thumbnails">
        {catalogue.value.datasets.map((datasetEntry) => (
          <DatasetThumbnail
            key={datasetEntry.dataset}
            entry={datasetEntry}
            isSelected={datasetEntry === entry}
          />
        ))}
        <button
          type="button"
          aria-label={t("draw-points")}
          title={t("draw-points")}
          aria-pressed={data.kind === "drawn"}
          onClick={startDrawing}
        >
          <Pencil size={18} aria-hidden />
        </button>
      </div>
      {entry && (
        <button
          type="button"
          title={t("preset-hint", { epochs: entry.epochs })}
          onClick={() => patchNetwork(preferProximalL1(entry.preset))}
        >
          <Sparkles size={15} aria-hidden />
          {t("preset")}
        </button>
      )}
      {/* An example is another network, which a step's goal would not check. */}
      {!lessonParameters.length && <ExampleMenu />}
    </>
  );
}

function ExampleMenu() {
  const selectExample = (name: string) =>
    enqueueCommand(async () => {
      await openExample(name);
      selectedSampleIndex.value = customSample.value = null;
      selectStage({ stage: "z", layer: 1 });
    });
  return (
    <Menu
      label={t("examples")}
      options={Object.keys(catalogue.value.examples)}
      formatOption={(name) => t(`example-${name}`)}
      onChange={selectExample}
    />
  );
}

/** A network, and a number of points, that suit one kind of data do not suit another. */
export function selectDataset({ dataset, preset, curve }: DatasetEntry) {
  const { prepared, classes } = settings.value.data;
  const isOtherKind = curve !== (hasFixedRange.value && !classes);
  const sampling = curve ? CURVE_SAMPLING : PLANE_SAMPLING;
  return patchNetwork({
    ...((prepared || isOtherKind) && preferProximalL1(preset)),
    data: { dataset, ...(isOtherKind && sampling) },
  });
}

function DatasetThumbnail({ entry, isSelected }: { entry: DatasetEntry; isSelected: boolean }) {
  const draw = useCallback<DrawFunction>(
    (context, { width, height }) => {
      for (const [x, y, value] of entry.preview) {
        context.fillStyle =
          entry.classes || entry.curve
            ? getClassColor(entry.curve ? 1 : value)
            : getSignedColor(value - 50, 40);
        context.beginPath();
        const radius = entry.gate ? 3.5 : entry.classes || entry.curve ? 1.15 : 2.4;
        traceCircle(context, (x / 100) * width, (1 - y / 100) * height, radius);
        context.fill();
      }
    },
    [entry],
  );
  const name = t(`dataset-${entry.dataset}`);
  return (
    <button
      type="button"
      class={entry.gate ? "gate" : undefined}
      aria-label={name}
      title={name}
      aria-pressed={isSelected}
      onClick={() => selectDataset(entry)}
    >
      <Canvas draw={draw} />
      {isBasic.value && <span>{name}</span>}
      {entry.gate && <small aria-hidden>{entry.dataset.replace("_gate", "").toUpperCase()}</small>}
    </button>
  );
}

function SamplingControls() {
  const [{ generated }, fractions] = [settings.value.data, getSplitFractions()];
  if (!fractions) return null;
  const formatFraction = (fraction: number) => `${Math.round(100 * fraction)}%`;
  return (
    <>
      {generated && (
        <>
          <Slider
            label={t("samples")}
            help="samples"
            value={generated.samples}
            stops={SAMPLE_COUNTS}
            formatOption={formatCount}
            onChange={(samples) => patchNetwork({ data: { samples } })}
          />
          <Slider
            label={t("noise")}
            help="noise"
            value={generated.noise}
            stops={NOISE_LEVELS}
            formatOption={(noise) => formatTrimmed(noise)}
            onChange={(noise) => patchNetwork({ data: { noise } })}
          />
        </>
      )}
      <Slider
        label={t("test-fraction")}
        help="test"
        value={fractions.test}
        stops={TEST_FRACTIONS}
        formatOption={formatFraction}
        onChange={(test_fraction) => patchNetwork({ data: { test_fraction } })}
      />
      {fractions.validation > 0 && (
        <Slider
          label={t("validation-fraction")}
          help="validation"
          value={fractions.validation}
          stops={VALIDATION_FRACTIONS}
          formatOption={formatFraction}
          onChange={(validation_fraction) => patchNetwork({ data: { validation_fraction } })}
        />
      )}
    </>
  );
}

export function FeatureSelector({
  selectedFeatures,
}: {
  selectedFeatures: Schemas["DataSummary"]["features"];
}) {
  const allFeatures = catalogue.value.features;
  const toggleFeature = (feature: (typeof allFeatures)[number]) =>
    patchNetworkWith(({ data }) => ({
      data: {
        features: allFeatures.filter((name) => data.features.includes(name) !== (name === feature)),
      },
    }));
  return (
    <fieldset class="features" data-help="features">
      <legend>{t("features")}</legend>
      {allFeatures.map((feature) => (
        <button
          key={feature}
          type="button"
          aria-pressed={selectedFeatures.includes(feature)}
          disabled={selectedFeatures.length === 1 && selectedFeatures[0] === feature}
          onClick={() => toggleFeature(feature)}
        >
          {formatFeatureName(feature)}
        </button>
      ))}
    </fieldset>
  );
}
