import { computed } from "@preact/signals";
import { Dices, Pause, Play, RotateCcw, SkipForward, StepForward, Undo2 } from "lucide-preact";
import { IconButton } from "../../components/controls";
import { formatCount } from "../../lib/format";
import { t } from "../../lib/i18n";
import { isBasic, isControlVisible } from "../layout/visibility";
import {
  isPausePending,
  pauseNetwork,
  playNetwork,
  randomizeSeed,
  resetNetwork,
  stepNetwork,
  undoChange,
  updatePlayback,
} from "../network/commands";
import { comparedNetwork, network, networkStatus, settings } from "../network/serverState";
import { currentSpeedLabel, SPEEDS } from "../network/speeds";
import { speedIndex } from "../network/viewState";

const epochText = computed(() => formatCount(network.value.epoch));
const stepText = computed(() => formatCount(network.value.step));
const isEitherPlaying = computed(() =>
  [networkStatus.value, comparedNetwork.value?.status].includes("playing"),
);

export function togglePlayback(): void {
  if (isEitherPlaying.value) pauseNetwork();
  else if (networkStatus.value !== "diverged") playNetwork();
}

export function PlaybackControls() {
  const isPlaying = isEitherPlaying.value;
  const hasDiverged = networkStatus.value === "diverged";
  return (
    <section
      class="playback-controls"
      aria-label={t("training")}
      hidden={!isControlVisible("play", "steps", "seed", "undo")}
    >
      <div class="buttons">
        <IconButton
          icon={Undo2}
          label={t("undo")}
          hidden={!isControlVisible("undo")}
          disabled={!settings.value.can_undo}
          onClick={undoChange}
        />
        <IconButton
          icon={Dices}
          label={t("new-seed")}
          hidden={!isControlVisible("seed")}
          onClick={randomizeSeed}
        />
        <IconButton icon={RotateCcw} label={t("reset")} onClick={resetNetwork} />
        <IconButton
          class="icon play"
          icon={isPlaying ? Pause : Play}
          size={22}
          hidden={!isControlVisible("play")}
          label={t(isPlaying ? "pause" : "play")}
          disabled={hasDiverged && !isPlaying}
          aria-busy={isPlaying && isPausePending.value}
          onClick={togglePlayback}
        />
        <button
          type="button"
          class="borderless"
          data-help="step"
          hidden={!isControlVisible("steps")}
          disabled={hasDiverged}
          onClick={() => stepNetwork({ steps: 1 })}
        >
          <StepForward size={17} aria-hidden />
          {t("one-step")}
        </button>
        <button
          type="button"
          class="borderless"
          data-help="epoch"
          hidden={!isControlVisible("steps")}
          disabled={hasDiverged}
          onClick={() => stepNetwork({ epochs: 1 })}
        >
          <SkipForward size={17} aria-hidden />
          {t("one-epoch")}
        </button>
      </div>
      {isControlVisible("play") && !isBasic.value && <SpeedSlider />}
      <dl class="position">
        <div data-help="epoch">
          <dt>{t("epoch")}</dt>
          <dd id="epoch">{epochText}</dd>
        </div>
        <div data-help="step" hidden={isBasic.value}>
          <dt>{t("step")}</dt>
          <dd id="step">{stepText}</dd>
        </div>
      </dl>
    </section>
  );
}

function SpeedSlider() {
  return (
    <label class="slider speed" data-help="speed">
      <span>{t("speed")}</span>
      <b>{currentSpeedLabel.value}</b>
      <input
        type="range"
        aria-label={t("speed")}
        aria-valuetext={currentSpeedLabel.value}
        max={SPEEDS.length - 1}
        value={speedIndex.value}
        onInput={(event) => {
          speedIndex.value = +event.currentTarget.value;
          updatePlayback();
        }}
      />
    </label>
  );
}
