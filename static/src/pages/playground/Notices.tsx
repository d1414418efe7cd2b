import { computed } from "@preact/signals";
import { TriangleAlert, X } from "lucide-preact";
import { isGuest } from "../../api/currentUser";
import { isConnected, isConnectionLimitReached } from "../../api/socket";
import { IconButton } from "../../components/controls";
import { lazy } from "../../components/lazy";
import { rewindToBestStep } from "../../features/network/commands";
import { diagnosis, isReady, network } from "../../features/network/serverState";
import { notice, targetLoss, viewedStep } from "../../features/network/viewState";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";

const LoggedRunNotices = lazy(async () => (await import("./LoggedRunNotices")).LoggedRunNotices);
const hasLoggedSteps = computed(() => isReady.value && network.value.has_logged_steps);

/** The message for an automatic pause or a divergence. */
const stopReason = computed(() => {
  if (!isReady.value) return null;
  const { divergence, paused_by, training, train_loss, best_step, current_learning_rate } =
    network.value;
  if (paused_by === "target" && train_loss > (targetLoss.value ?? -1)) return null;
  if (!divergence)
    return (
      paused_by &&
      t(`paused-${paused_by}`, {
        epochs: training.early_stopping?.epochs_without_improvement ?? 0,
        step: best_step ?? 0,
      })
    );
  return t(`diverged-${divergence.cause}`, {
    step: divergence.step,
    rate: formatTrimmed(current_learning_rate),
    factor: formatTrimmed(divergence.factor, 4),
  });
});
const isStoppedEarly = computed(
  () => isReady.value && network.value.paused_by === "early_stopping" && !isGuest.value,
);
const isDiverged = computed(() => isReady.value && network.value.status === "diverged");

function seekToDivergence() {
  const onsetStep = diagnosis.value.diagnostics.find(
    ({ fault }) => fault === "high_rate",
  )?.since_step;
  viewedStep.value = onsetStep ?? 0;
}

/** Notices overlay the page, to avoid layout shift. */
export function Notices() {
  const dismiss = () => {
    notice.value = null;
  };
  return (
    <div class="notices" role="status">
      {!isConnected.value && (
        <p class="notice warning">
          <TriangleAlert size={18} aria-hidden />
          <span>
            {t(
              isConnectionLimitReached.value
                ? isGuest.value
                  ? "guest-limit"
                  : "too-many-pages"
                : isReady.value
                  ? "disconnected"
                  : "no-socket",
            )}
          </span>
        </p>
      )}
      {stopReason.value && (
        <p class={isDiverged.value ? "notice warning" : "notice"}>
          {isDiverged.value && <TriangleAlert size={18} aria-hidden />}
          <span>{stopReason.value}</span>
          {isDiverged.value && (
            <button type="button" onClick={seekToDivergence}>
              {t("seek-to-divergence")}
            </button>
          )}
          {isStoppedEarly.value && (
            <button type="button" onClick={rewindToBestStep}>
              {t("to-best-step")}
            </button>
          )}
        </p>
      )}
      {hasLoggedSteps.value && <LoggedRunNotices />}
      {notice.value && (
        <p class="notice">
          <span>{notice.value}</span>
          <IconButton icon={X} label={t("close")} onClick={dismiss} />
        </p>
      )}
    </div>
  );
}
