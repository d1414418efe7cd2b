/** The controls below the curve: the viewed step, forking and the compared network. */

import { computed } from "@preact/signals";
import { ArrowLeftRight, GitFork, X } from "lucide-preact";
import { api, readBody } from "../../api/client";
import { IconButton } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { ignoreSecondClick } from "../../lib/events";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { isControlVisible } from "../layout/visibility";
import { enqueueCommand, rewindToBestStep } from "../network/commands";
import { comparedNetwork, frame, network, replayProgress } from "../network/serverState";
import { openNetwork } from "../network/session";
import { compareId, networkId, notice, viewedStep } from "../network/viewState";

const isViewingHistory = computed(
  () => viewedStep.value !== null || network.value.step < network.value.last_step,
);
const isPastBestStep = computed(() => {
  const { best_step, step, status } = network.value;
  return best_step !== null && best_step < step && status !== "playing" && !frame.value.student;
});
const isComparing = computed(() => comparedNetwork.value !== undefined);

/** Opens the fork, with its source as the compared network. */
function forkNetwork() {
  return enqueueCommand(async (target) => {
    const body = { step: viewedStep.value };
    const { id } = await readBody(api.POST("/api/v1/networks/{id}/fork", { ...target, body }));
    const isOwner = !frame.value.student;
    if (isOwner) await api.POST("/api/v1/networks/{id}/pause", target);
    openNetwork(id, isOwner ? target.params.path.id : null);
    notice.value = t("forked");
  });
}

export function Timeline() {
  return (
    <div class="timeline">
      {isViewingHistory.value ? (
        <HistoryControls />
      ) : isComparing.value ? (
        <ComparisonControls />
      ) : isPastBestStep.value && isControlVisible("validation") ? (
        <button type="button" onClick={rewindToBestStep}>
          {t("to-best-step")}
        </button>
      ) : (
        <span class="secondary-text truncate">{t("drag-to-rewind")}</span>
      )}
      <button
        type="button"
        class="align-end"
        hidden={!isControlVisible()}
        title={t("fork-hint")}
        onClick={ignoreSecondClick(forkNetwork)}
      >
        <GitFork size={14} aria-hidden />
        {t("fork")}
      </button>
      {replayProgress.value !== null && (
        <progress value={replayProgress.value} aria-label={t("replaying")} />
      )}
    </div>
  );
}

function HistoryControls() {
  const { step, first_step, last_step } = network.value;
  const seekToStep = (step: number | null) => {
    viewedStep.value = step;
  };
  return (
    <>
      <span class="history-label">
        {t(replayProgress.value === null ? "viewed-step" : "replaying")}
      </span>
      <NumberInput
        label={t("viewed-step")}
        displayValue={String(step)}
        isInteger
        min={first_step}
        max={last_step}
        onChange={seekToStep}
      />
      <button
        type="button"
        onClick={() => seekToStep(viewedStep.value === null ? last_step : null)}
      >
        {t(viewedStep.value === null ? "to-latest" : "return-to-current-step")}
      </button>
    </>
  );
}

function ComparisonControls() {
  const compared = comparedNetwork.value;
  if (!compared) return null;
  const { id, name, forked_from, train_loss } = compared;
  const relation =
    network.value.forked_from?.id === id
      ? "original"
      : forked_from?.id === networkId.value && /#\d+$/.test(name) // Not renamed since.
        ? "fork"
        : null;
  return (
    <>
      <span class="compared truncate" title={name}>
        {relation ? t(`compared-${relation}`) : name || t("unnamed")}
      </span>
      <b id="comparison-loss">{formatNumber(train_loss)}</b>
      <IconButton
        icon={ArrowLeftRight}
        size={15}
        label={t("swap")}
        onClick={() => openNetwork(id, networkId.value)}
      />
      <IconButton
        icon={X}
        size={15}
        label={t("stop-comparing")}
        onClick={() => {
          compareId.value = null;
        }}
      />
    </>
  );
}
