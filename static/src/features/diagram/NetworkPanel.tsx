import { computed, useComputed } from "@preact/signals";
import { ChartNoAxesColumn } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { isGuest } from "../../api/currentUser";
import { useSize } from "../../components/Canvas";
import { SegmentedControl } from "../../components/controls";
import { lazy } from "../../components/lazy";
import { NumberInput } from "../../components/NumberInput";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { isPresenting } from "../../lib/presenting";
import { pageScale, toRem } from "../../lib/scale";
import { MaximizeButton } from "../layout/MaximizeButton";
import { isBasic, isControlVisible } from "../layout/visibility";
import { getInputName, getOutputName } from "../network/labels";
import { maps } from "../network/maps";
import { applyNotation, isThetaNotation, renderWeights } from "../network/notation";
import {
  displayedSampleIndex,
  getLayerWidths,
  hasProximalL1,
  settings,
} from "../network/serverState";
import {
  DISPLAY_MODES,
  type DisplayMode,
  displayMode,
  landscapeParameter,
  selectedStage,
  selection,
  selectSample,
  showsDistributions,
} from "../network/viewState";
import { SweepButton } from "../sweeps/SweepButton";
import { DiagnosisPopover } from "./DiagnosisPopover";
import { DiagramCaptions } from "./DiagramCaptions";
import { displayValues } from "./displayValues";
import { displayedMasks } from "./dropout";
import { Edges } from "./Edges";
import { FlowAnimation, getStageColumns } from "./FlowAnimation";
import { DepthControl, LayerControls } from "./LayerControls";
import { computeLayout, type Layout, MAX_TILED_UNITS } from "./layout";
import { BiasUnit, Neurons } from "./Neurons";

const DistributionsView = lazy(
  async () => (await import("../distributions/DistributionsView")).DistributionsView,
);

const NeuronInspector = lazy(async () => (await import("./NeuronInspector")).NeuronInspector);
const WideLayers = lazy(async () => (await import("./WideLayers")).WideLayers);

const MIN_CAPTIONED_HEIGHT = 240;
const SYMBOLS = { a: "a", delta: "δ", weights: "W", gradients: "∂R/∂W" };
const scaleLimitText = computed(() => formatNumber(displayValues.value.maxMagnitude, 3));
const hasWideLayer = computed(() =>
  getLayerWidths(settings.value).some((units) => units > MAX_TILED_UNITS),
);
/** As text, so that the layout is computed again only when it differs. */
const mappedLayers = computed(() =>
  (maps.value.curves ?? maps.value).neurons.map((layer) => Number(Boolean(layer))).join(""),
);

const hasDroppedUnits = computed(() => displayedMasks.value !== null);
const zeroWeightText = computed(() => {
  if (!hasProximalL1.value || hasWideLayer.value || displayMode.value !== "weights") return null;
  const edges = displayValues.value.edges.filter(({ input }) => input >= 0);
  return t("zero-weights", {
    count: edges.filter(({ value }) => !value).length,
    total: edges.length,
  });
});

/** The pixel widths of a table's input and output names, or of the input image. */
const margins = computed<[number, number]>(() => {
  const { prepared, inputs, outputs } = settings.value.data;
  const getWidth = (count: number, getName: (unit: number) => string | undefined) => {
    const names = Array.from({ length: count <= MAX_TILED_UNITS ? count : 0 }, (_, n) =>
      getName(n),
    );
    // A Chinese character is about as wide as two letters.
    return (
      6.8 * Math.max(0, ...names.map((name = "") => name.replace(/[^ -\u2e7f]/g, "..").length))
    );
  };
  if (!prepared) return [isBasic.value ? 44 : 0, 0];
  return [
    prepared.image_side ? 72 : getWidth(inputs, getInputName),
    getWidth(outputs, getOutputName),
  ];
});

function describeDisplayMode(mode: DisplayMode): string {
  if (mode === "weights" && landscapeParameter.value) return t("paint-axes");
  if (mode === "weights" && hasWideLayer.value)
    return t(settings.value.data.prepared?.image_side ? "paint-images" : "paint-matrices");
  if (mode === "weights" && isGuest.value) return t("guest-weights");
  return t(`paint-${mode}`, { w: applyNotation("w") });
}

export function NetworkPanel() {
  return (
    <section class="card network" aria-labelledby="network-title">
      <header>
        <h2 id="network-title">{t("network")}</h2>
        {isControlVisible("layers") && <DepthControl />}
        {isControlVisible("diagnosis", "remedies") && <DiagnosisPopover />}
        {isControlVisible("sweep") && <SweepButton />}
        <span class="secondary-text align-end" hidden={!isControlVisible("paint", "distributions")}>
          {t("show")}
        </span>
        {isControlVisible("paint", "distributions") && <DisplayModeControl />}
      </header>
      <MaximizeButton panel="network" />
      {showsDistributions.value ? (
        <DistributionsView />
      ) : (
        <>
          <Diagram />
          {(!isBasic.value || selectedStage.value) && <Legend />}
        </>
      )}
    </section>
  );
}

function DisplayModeControl() {
  const modes = isControlVisible("paint") ? DISPLAY_MODES : (["weights"] as const);
  return (
    <SegmentedControl
      label={t("show")}
      value={showsDistributions.value ? null : displayMode.value}
      options={isControlVisible("distributions") ? [...modes, null] : modes}
      formatOption={(mode) =>
        mode ? (
          <i>{applyNotation(SYMBOLS[mode])}</i>
        ) : (
          <ChartNoAxesColumn size={16} role="img" aria-label={t("distributions")} />
        )
      }
      getHelp={(mode) => mode ?? "distributions"}
      onChange={(mode) => {
        showsDistributions.value = !mode;
        if (mode) displayMode.value = mode;
      }}
    />
  );
}

function Diagram() {
  const container = useRef<HTMLDivElement>(null);
  const size = useSize(container);
  const { layout, captionHeight } = useComputed(() => {
    const { width, height } = size.value;
    const hasCaptions = isBasic.value && !selectedStage.value && height > MIN_CAPTIONED_HEIGHT;
    const captionHeight = !hasCaptions ? 0 : width < 480 ? 104 : width < 720 ? 76 : 62;
    const options = {
      isMapped: [...mappedLayers.value].map((flag) => flag === "1"),
      hasWeightImages: Boolean(settings.value.data.prepared?.image_side),
      captionHeight,
      avoidsScrolling: isPresenting.value,
    };
    const widths = getLayerWidths(settings.value);
    return {
      layout: computeLayout(widths, size.value, isThetaNotation.value, margins.value, options),
      captionHeight,
    };
  }).value;
  const selected = selection.value;
  const selectedColumn = layout.columns[selected?.layer ?? 0] ?? layout.columns[0];
  const selectedLeft =
    selectedColumn.x -
    selectedColumn.width / 2 -
    (container.current?.scrollLeft ?? 0) / pageScale.value;
  return (
    <div class="diagram-container">
      <div class="diagram-scroll" ref={container}>
        <div
          class={layout.isCompact ? "diagram compact" : "diagram"}
          style={{
            width: toRem(layout.width),
            "--left": toRem(layout.labelWidths[0]),
            "--right": toRem(layout.labelWidths[1]),
          }}
          hidden={!size.value.width}
        >
          <StageHighlight layout={layout} />
          <Edges layout={layout} />
          <FlowAnimation layout={layout} />
          {layout.columns.map((column, layer) => (
            <div key={layer}>
              <LayerControls layer={layer} column={column} />
              <Neurons layer={layer} column={column} />
              {isThetaNotation.value && layer < layout.columns.length - 1 && (
                <BiasUnit layer={layer} column={column} />
              )}
              {layer > 0 && !isBasic.value && column.x - layout.columns[layer - 1].x > 160 && (
                <MatrixShape layer={layer} layout={layout} />
              )}
            </div>
          ))}
          {hasWideLayer.value && <WideLayers layout={layout} />}
        </div>
      </div>
      {captionHeight > 0 && <DiagramCaptions layout={layout} height={captionHeight} />}
      {selected && (
        <NeuronInspector
          selected={selected}
          freeWidths={[selectedLeft, size.value.width - selectedLeft - selectedColumn.width]}
        />
      )}
    </div>
  );
}

/** Highlights the diagram columns of the selected stage. */
function StageHighlight({ layout: { columns } }: { layout: Layout }) {
  const highlightRef = useRef<HTMLDivElement>(null);
  const [first, last] = selectedStage.value
    ? getStageColumns(selectedStage.value, columns.length - 1).map((index) => columns[index])
    : [];
  useEffect(() => {
    const scroller = highlightRef.current?.closest(".diagram-scroll");
    if (first && last)
      scroller?.scrollTo({
        left: ((first.x + last.x) * pageScale.peek() - scroller.clientWidth) / 2,
      });
  }, [first, last]);
  if (!first || !last) return null;
  const [left, right] = [first.x - first.width / 2 - 14, last.x + last.width / 2 + 14];
  return (
    <div
      ref={highlightRef}
      class="stage-highlight"
      style={{ left: toRem(left), width: toRem(right - left) }}
    />
  );
}

function MatrixShape({ layer, layout: { columns } }: { layer: number; layout: Layout }) {
  const [source, target] = [columns[layer - 1], columns[layer]];
  return (
    <span class="matrix-shape" style={{ left: toRem((source.x + target.x) / 2) }}>
      {renderWeights(layer)} {target.units}×{source.units + Number(isThetaNotation.value)}
    </span>
  );
}

function Legend() {
  const { data, parameters } = settings.value;
  const isPerSample = displayMode.value === "a" || displayMode.value === "delta";
  return (
    <footer>
      <span class="scale">
        <span>−{scaleLimitText}</span>
        <span class="ramp" />
        <span>{scaleLimitText}</span>
      </span>
      <span class="secondary-text truncate">
        {hasDroppedUnits.value ? t("dropped-legend") : describeDisplayMode(displayMode.value)}
      </span>
      {isPerSample ? (
        <span class="row align-end">
          <span class="secondary-text">{t("sample")}</span>
          <NumberInput
            label={t("sample")}
            displayValue={String(displayedSampleIndex.value ?? "")}
            isInteger
            min={0}
            max={data.train_samples + data.validation_samples + data.test_samples - 1}
            onChange={selectSample}
          />
        </span>
      ) : (
        <span class="secondary-text align-end">
          {zeroWeightText.value ?? t("parameter-count", { count: parameters })}
        </span>
      )}
    </footer>
  );
}
