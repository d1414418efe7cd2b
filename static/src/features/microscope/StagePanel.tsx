/** The expanded microscope: the formula, the sample's values and one cell's calculation. */
import "./messages";
import { ListChecks } from "lucide-preact";
import { useState } from "preact/hooks";
import { isGuest } from "../../api/currentUser";
import type { Stage, StagePayload } from "../../api/frames";
import { Select } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { ResultView } from "../../components/ResultView";
import { isEmbedded } from "../../lib/history";
import { t } from "../../lib/i18n";
import { range } from "../../lib/math";
import { isPanelVisible } from "../layout/visibility";
import { getLayerName, getStageName } from "../network/labels";
import { framePayload, getLayerWidths, settings } from "../network/serverState";
import {
  customSampleStatus,
  DECIMAL_PLACES,
  decimals,
  displayMode,
  hoveredElement,
  selectedStage,
} from "../network/viewState";
import { buildDeltaStage, buildGradientStage } from "./backward";
import { CheckDialog } from "./CheckDialog";
import { Equations } from "./Equations";
import { buildActivationStage, buildAffineStage } from "./forward";
import { buildLossStage } from "./loss";
import { hasLayerSelector, selectStage } from "./navigation";
import { SampleEditor, sampleDraftCount } from "./SampleEditor";
import { formatCell, type StageContext, type StageView } from "./terms";
import { buildMeanStage, buildUpdateStage } from "./update";

const STAGE_BUILDERS: Record<Stage, (stageContext: StageContext) => StageView> = {
  z: buildAffineStage,
  a: buildActivationStage,
  loss: buildLossStage,
  delta: buildDeltaStage,
  gradient: buildGradientStage,
  mean: buildMeanStage,
  sample_update: buildUpdateStage,
  batch_update: buildUpdateStage,
};

export function StagePanel() {
  // Use the frame's stage rather than `selectedStage`, so that the formula matches the values.
  const stagePayload = framePayload.value.stage;
  if (!stagePayload) return null;
  const widths = getLayerWidths(settings.value);
  const view = STAGE_BUILDERS[stagePayload.name]({
    payload: framePayload.value,
    stagePayload,
    widths,
    hovered: hoveredElement.value,
  });
  // The server replaces a rejected custom sample with a data sample, which the editor displays.
  const state = sampleDraftCount.value
    ? "stale"
    : framePayload.value.sample_error
      ? "current"
      : customSampleStatus.value;
  return (
    <div class="stage" data-stage={`${stagePayload.name}-${stagePayload.layer}`}>
      <div class="stage-header">
        <h3>{getStageName(stagePayload.name, stagePayload.layer)}</h3>
        {hasLayerSelector(stagePayload.name) && (
          <Select
            label={t("space-layer")}
            value={stagePayload.layer}
            options={range(1, widths.length - 1)}
            formatOption={getLayerName}
            onChange={(layer) => selectStage({ stage: stagePayload.name, layer })}
          />
        )}
        <p class="formula">{view.formula}</p>
        {stagePayload.name === "z" &&
          displayMode.value === "a" &&
          isPanelVisible("network") &&
          !isEmbedded && <span class="secondary-text">{t("neurons-show-a")}</span>}
        <Pager stagePayload={stagePayload} widths={widths} />
        {!isGuest.value && <CheckButton />}
        {view.definitions && <p class="formula definitions">{view.definitions}</p>}
      </div>
      <ResultView state={state}>
        <Equations equations={view.equations} isOperand={view.isOperand} />
        <div class="arithmetic">
          <p class="calculation">{view.calculation}</p>
          {stagePayload.update && stagePayload.name !== "mean" && (
            <p class="loss-change" title={t("outcome-hint")}>
              {t(`outcome-${stagePayload.name}`)}{" "}
              <b>
                {formatCell(stagePayload.update.loss_before)} →{" "}
                {formatCell(stagePayload.update.loss_after)}
              </b>
            </p>
          )}
        </div>
      </ResultView>
      <div class="stage-footer">
        <p class="secondary-text note">{view.note}</p>
        <SampleEditor />
        <Select
          label={t("decimals")}
          value={decimals.value}
          options={DECIMAL_PLACES}
          formatOption={(count) => t("decimals-count", { count })}
          onChange={(count) => {
            decimals.value = count;
          }}
        />
      </div>
    </div>
  );
}

function CheckButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="check-button" onClick={() => setOpen(true)}>
        <ListChecks size={15} aria-hidden />
        {t("check-title")}
      </button>
      {isOpen && <CheckDialog onClose={() => setOpen(false)} />}
    </>
  );
}

/** Moves the window over a matrix that is too large to send whole. */
function Pager({ stagePayload, widths }: { stagePayload: StagePayload; widths: number[] }) {
  const layer = Math.min(
    stagePayload.layer + Number(stagePayload.name === "delta"),
    widths.length - 1,
  );
  const dimensions = [
    { name: "row", count: stagePayload.row_count, total: widths[layer] },
    { name: "column", count: stagePayload.column_count, total: widths[layer - 1] },
  ] as const;
  const isElementwise =
    stagePayload.name === "a" ||
    stagePayload.name === "loss" ||
    (stagePayload.name === "delta" && layer === stagePayload.layer);
  return dimensions.slice(0, isElementwise ? 1 : 2).map(
    ({ name, count, total }) =>
      count < total && (
        <span class="row secondary-text pager" key={name}>
          {t(`window-${name}`)}
          <NumberInput
            label={t(`window-${name}`)}
            displayValue={String(stagePayload[name] + 1)}
            isInteger
            min={1}
            max={total}
            onChange={(first) => {
              selectedStage.value = selectedStage.value && {
                ...selectedStage.value,
                [name]: first - 1,
              };
            }}
          />
          –{stagePayload[name] + count} / {total}
        </span>
      ),
  );
}
