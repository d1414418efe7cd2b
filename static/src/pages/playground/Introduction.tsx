import { computed } from "@preact/signals";
import { network, networkStatus, settings } from "../../features/network/serverState";
import { activePanel } from "../../features/network/viewState";
import { t } from "../../lib/i18n";
import { getPageUrl } from "../../lib/pageUrl";

const trainingState = computed(() => {
  if (networkStatus.value === "playing") return "playing";
  return network.value.step > 0 && network.value.train_accuracy === 1 ? "solved" : "paused";
});

function getTaskMessageId(): string {
  const { classes } = settings.value.data;
  if (!classes) return "introduction-regression";
  const hasTwoColors = classes === 2 && activePanel.value === "map";
  return hasTwoColors ? "introduction-paused-detail" : "introduction-classes";
}

/** Tells a newcomer what to press, and what then happens. */
export function Introduction() {
  const state = trainingState.value;
  return (
    <p class="introduction">
      <b>{t(`introduction-${state}`)}</b>
      <span>
        {t(state === "paused" ? getTaskMessageId() : `introduction-${state}-detail`)}{" "}
        <a href={getPageUrl("lessons?start")}>{t("hint-lesson")}</a>
      </span>
    </p>
  );
}
