import { computed } from "@preact/signals";
import { Eraser } from "lucide-preact";
import { isGuest } from "../../api/currentUser";
import type { Interval } from "../../api/frames";
import { Checkbox, IconButton, SegmentedControl } from "../../components/controls";
import { lazy } from "../../components/lazy";
import { getClassColor } from "../../lib/colors";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { MaximizeButton } from "../layout/MaximizeButton";
import { isBasic, isControlVisible } from "../layout/visibility";
import { clearPoints } from "../network/drawnPoints";
import { getClassName, getNeuronName } from "../network/labels";
import { maps } from "../network/maps";
import { catalogue, points, settings } from "../network/serverState";
import {
  activePanel,
  availablePanels,
  drawingClass,
  landscapeParameter,
  type Panel,
  selectedHiddenSpace,
  selectedPanel,
  selectedStage,
  showsTestPoints,
} from "../network/viewState";
import { AxisSelector } from "./AxisSelector";
import { OutputMap } from "./OutputMap";

const MAX_LISTED_CLASSES = 10;

const EvaluationPanel = lazy(
  async () => (await import("../evaluation/EvaluationPanel")).EvaluationPanel,
);
const HiddenSpace = lazy(async () => (await import("./HiddenSpace")).HiddenSpace);
const LandscapeView = lazy(async () => (await import("../landscape/LandscapeView")).LandscapeView);
const CurvePlot = lazy(async () => (await import("../curve-fit/CurvePlot")).CurvePlot);
const SingleSample = lazy(async () => (await import("./SingleSample")).SingleSample);
const hasCurves = computed(() => maps.value.curves !== undefined);
const enlargedMap = computed(() => maps.value.enlarged);

export function OutputPanel() {
  const { data, layers } = settings.value;
  const [panel, hasSinglePanel] = [activePanel.value, availablePanels.value.length === 1];
  const getName = (option: Panel | "hidden-space" | "landscape") => {
    if (isBasic.value && hasSinglePanel) return t("basic-output");
    if (hasSinglePanel) return t(option === "map" ? "output" : option);
    return t(option === "try" && data.prepared?.image_side ? "panel-draw" : `panel-${option}`);
  };
  const hasAxisSelector = !hasSinglePanel && (data.prepared?.columns ?? data.inputs) > 1;
  const showsLandscape = landscapeParameter.value !== null && isControlVisible("landscape");
  return (
    <section class="card output" aria-label={t("output")}>
      <header>
        <SegmentedControl
          label={t("output")}
          value={showsLandscape ? "landscape" : selectedHiddenSpace.value ? "hidden-space" : panel}
          options={[
            ...availablePanels.value,
            ...(isControlVisible("space") ? (["hidden-space"] as const) : []),
            ...(isControlVisible("landscape") ? (["landscape"] as const) : []),
          ]}
          formatOption={getName}
          getHelp={(option) =>
            option === "hidden-space" || option === "landscape" ? option : undefined
          }
          onChange={(option) => {
            selectedHiddenSpace.value =
              option === "hidden-space" ? { layer: layers.length - 1, side: "a" } : null;
            landscapeParameter.value =
              option === "landscape" ? (landscapeParameter.value ?? "auto") : null;
            if (option !== "hidden-space" && option !== "landscape" && !hasSinglePanel)
              selectedPanel.value = option;
          }}
        />
      </header>
      <MaximizeButton panel="output" />
      {showsLandscape ? (
        <LandscapeView />
      ) : selectedHiddenSpace.value ? (
        <HiddenSpace {...selectedHiddenSpace.value} />
      ) : panel !== "map" ? (
        <EvaluationPanel panel={panel} />
      ) : data.kind === "given" && data.train_samples + data.test_samples === 1 ? (
        <SingleSample />
      ) : hasCurves.value ? (
        <CurvePlot />
      ) : (
        <>
          <OutputMap />
          {hasAxisSelector && <AxisSelector />}
          {isBasic.value && data.classes === 2 ? (
            <p class="panel-caption">
              {[0, 1].map((label) => (
                <span key={label} class="swatch" style={{ background: getClassColor(label) }} />
              ))}{" "}
              <b>{t(enlargedMap.value ? "caption-enlarged" : "caption-colors")}</b>{" "}
              {t(enlargedMap.value ? "caption-enlarged-detail" : "caption-colors-detail")}
            </p>
          ) : (
            <footer>
              <OutputLegend />
            </footer>
          )}
        </>
      )}
    </section>
  );
}

function OutputLegend() {
  const { kind, classes, outputs, prepared, inputs, features, test_samples } = settings.value.data;
  if (enlargedMap.value) {
    return (
      <>
        <ColorScaleLegend valueRange={enlargedMap.value.value_range} />
        <b class="align-end truncate">{getNeuronName(enlargedMap.value)}</b>
      </>
    );
  }
  if (kind === "drawn" && !selectedStage.value && !isGuest.value)
    return <DrawingClassSelector classes={classes} />;
  const isSlice = !features.length && (prepared?.columns ?? inputs) > 2;
  const captionId = isSlice ? "map-slice" : !classes && outputs > 1 && "map-first-output";
  return (
    <>
      {classes ? (
        <ClassLegend count={classes} />
      ) : (
        <ColorScaleLegend valueRange={points.value.value_range} />
      )}
      <span class={captionId ? "secondary-text" : "secondary-text hint"}>
        {(captionId || isControlVisible("microscope")) && t(captionId || "click-to-select")}
      </span>
      <Checkbox
        label={t("show-test")}
        help="test"
        state={showsTestPoints}
        hidden={!test_samples || availablePanels.value.length > 1}
      />
    </>
  );
}

function ColorScaleLegend({ valueRange: [low, high] }: { valueRange: Interval }) {
  return (
    <span class="scale">
      <span>{formatTrimmed(low, 3)}</span>
      <span class="ramp" />
      <span>{formatTrimmed(high, 3)}</span>
    </span>
  );
}

function ClassLegend({ count }: { count: number }) {
  return (
    <span class="classes">
      {Array.from({ length: Math.min(count, MAX_LISTED_CLASSES) }, (_, label) => (
        <span key={label} class="truncate" title={getClassName(label)}>
          <span class="swatch" style={{ background: getClassColor(label) }} />
          {getClassName(label)}
        </span>
      ))}
      {count > MAX_LISTED_CLASSES && "…"}
    </span>
  );
}

/** Offers one more class than `classes`, so that a new class can be added. */
function DrawingClassSelector({ classes }: { classes: number }) {
  const count = Math.min(classes + 1, catalogue.value.limits.drawn_classes);
  return (
    <>
      <span class="secondary-text truncate">{t("click-to-add")}</span>
      <span class="class-selector">
        {Array.from({ length: count }, (_, label) => (
          <button
            key={label}
            type="button"
            style={{ background: getClassColor(label) }}
            aria-label={t("class", { label })}
            aria-pressed={label === drawingClass.value}
            onClick={() => {
              drawingClass.value = label;
            }}
          />
        ))}
      </span>
      <IconButton
        class="icon align-end"
        icon={Eraser}
        size={16}
        label={t("clear-points")}
        onClick={clearPoints}
      />
    </>
  );
}
