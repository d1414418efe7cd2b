import { computed, useSignalEffect } from "@preact/signals";
import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp, Microscope } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Stage } from "../../api/frames";
import { IconButton } from "../../components/controls";
import { lazy } from "../../components/lazy";
import { t } from "../../lib/i18n";
import { MaximizeButton } from "../layout/MaximizeButton";
import { getStageName } from "../network/labels";
import { applyNotation, getLayerNumber } from "../network/notation";
import { framePayload } from "../network/serverState";
import { selectedStage } from "../network/viewState";
import {
  currentStageIndex,
  moveStage,
  openCount,
  openMicroscope,
  PHASES,
  type StagePosition,
  selectStage,
  stageSequence,
} from "./navigation";

// Loaded lazily, because the equations are a large part of the bundle.
const StagePanel = lazy(async () => (await import("./StagePanel")).StagePanel);

const hasStage = computed(() => framePayload.value.stage !== undefined);
const MAX_LISTED_STAGES = 16;
const STAGE_SYMBOLS: Partial<Record<Stage, string>> = { z: "z", a: "a", delta: "δ", gradient: "W" };

function onKeyDown(event: KeyboardEvent) {
  const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!offset) return;
  event.preventDefault();
  moveStage(offset);
}

export function MicroscopeDrawer() {
  const isOpen = selectedStage.value !== null;
  const drawerRef = useRef<HTMLElement>(null);
  // On a phone the drawer is far below the sample that opened it, and grows as its stage arrives.
  useSignalEffect(() => {
    if (openCount.value && hasStage.value)
      requestAnimationFrame(() => drawerRef.current?.scrollIntoView({ block: "nearest" }));
  });
  return (
    <section
      ref={drawerRef}
      class={isOpen ? "card microscope expanded" : "card microscope"}
      aria-label={t("microscope")}
    >
      <header>
        <button
          type="button"
          class="borderless handle"
          aria-expanded={isOpen}
          onClick={() => (isOpen ? selectStage(null) : openMicroscope())}
        >
          <Microscope size={17} aria-hidden />
          <b>{t("microscope")}</b>
          {!isOpen && <span class="secondary-text hint">{t("microscope-hint")}</span>}
          {isOpen ? (
            <ChevronDown size={17} aria-hidden />
          ) : (
            <ChevronUp class="align-end" size={17} aria-hidden />
          )}
        </button>
        {isOpen && <StageNavigation />}
      </header>
      {isOpen && <MaximizeButton panel="microscope" />}
      {isOpen && <StagePanel />}
    </section>
  );
}

function StageNavigation() {
  const positions = stageSequence.value.map((position, index) => ({ ...position, index }));
  return (
    <div class="stage-navigation" role="toolbar" aria-label={t("stages")} onKeyDown={onKeyDown}>
      <IconButton
        icon={ChevronLeft}
        label={t("previous-stage")}
        aria-disabled={currentStageIndex.value <= 0}
        onClick={() => moveStage(-1)}
      />
      <IconButton
        class="icon primary"
        icon={ChevronRight}
        label={t("next-stage")}
        aria-disabled={currentStageIndex.value === positions.length - 1}
        onClick={() => moveStage(1)}
      />
      <div class={positions.length > MAX_LISTED_STAGES ? "phases many-stages" : "phases"}>
        {Object.entries(PHASES).map(([phase, stages]) => (
          <PhaseButtons
            key={phase}
            phase={phase}
            positions={positions.filter(({ stage }) => (stages as string[]).includes(stage))}
          />
        ))}
      </div>
    </div>
  );
}

/** A stage's name is short here, and in full in the panel's heading. */
function formatStageLabel({ stage, layer }: StagePosition) {
  const symbol = STAGE_SYMBOLS[stage];
  if (!symbol) return t(`stage-label-${stage}`);
  return (
    <>
      <i>{applyNotation(symbol)}</i>
      <sup>{stage === "gradient" ? layer : getLayerNumber(layer)}</sup>
    </>
  );
}

function PhaseButtons({
  phase,
  positions,
}: {
  phase: string;
  positions: (StagePosition & { index: number })[];
}) {
  const currentIndex = currentStageIndex.value;
  const isCurrent = positions.some(({ index }) => index === currentIndex);
  const currentRef = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const [button, list] = [currentRef.current, currentRef.current?.closest(".phases")];
    if (isCurrent && button) list?.scrollTo({ left: button.offsetLeft - list.clientWidth / 2 });
  });
  const renderButton = (
    { index, stage, layer }: (typeof positions)[number],
    label: ComponentChildren,
  ) => (
    <button
      key={index}
      ref={index === currentIndex ? currentRef : null}
      type="button"
      tabIndex={-1}
      aria-current={index === currentIndex && "step"}
      title={getStageName(stage, layer)}
      onClick={() => selectStage({ stage, layer })}
    >
      {label}
    </button>
  );
  if (phase === "loss")
    return <span class="single">{renderButton(positions[0], t("phase-loss"))}</span>;
  return (
    <span class={isCurrent ? "current" : undefined}>
      <button
        type="button"
        class="phase"
        tabIndex={-1}
        onClick={() => selectStage({ stage: positions[0].stage, layer: positions[0].layer })}
      >
        {t(`phase-${phase}`)}
      </button>
      {positions.map((position) => renderButton(position, formatStageLabel(position)))}
    </span>
  );
}
