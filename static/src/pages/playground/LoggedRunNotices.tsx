/** The notices for a network whose steps a training loop elsewhere logged. */
import { computed, signal } from "@preact/signals";
import { TriangleAlert, X } from "lucide-preact";
import en from "../../../locales/en/mistakes.ftl";
import zh from "../../../locales/zh/mistakes.ftl";
import { IconButton } from "../../components/controls";
import { getLayerNumber } from "../../features/network/notation";
import { network } from "../../features/network/serverState";
import { isScrubbing, viewedStep } from "../../features/network/viewState";
import { addMessages, t } from "../../lib/i18n";

addMessages({ en, zh });

const dismissedNetworkId = signal<string | null>(null);

const faultText = computed(() => {
  const { gradient_fault: fault, id, forked_from } = network.value;
  if (!fault || forked_from || dismissedNetworkId.value === id) return null;
  const location = t("gradient-fault", {
    step: fault.step,
    layer: getLayerNumber(fault.layer),
    quantity: fault.quantity,
  });
  return `${location} ${t(fault.mistake ? `mistake-${fault.mistake}` : "gradient-fault-unknown")}`;
});

/** Compares with the requested step as of the last frame, which is the answer to it. */
const unloggedStepText = computed(() => {
  const [{ step: nearest }, step] = [network.value, viewedStep.peek()];
  const isSubstitute = step !== null && step !== nearest;
  return isSubstitute && !isScrubbing.peek() ? t("step-not-logged", { step, nearest }) : null;
});

export function LoggedRunNotices() {
  function dismissFault() {
    dismissedNetworkId.value = network.value.id;
  }
  function seekToFault() {
    viewedStep.value = network.value.gradient_fault?.step ?? null;
    dismissFault();
  }
  return (
    <>
      {faultText.value && (
        <p class="notice warning gradient-fault">
          <TriangleAlert size={18} aria-hidden />
          <span>{faultText.value}</span>
          <button type="button" onClick={seekToFault}>
            {t("seek-to-gradient-fault")}
          </button>
          <IconButton icon={X} label={t("close")} onClick={dismissFault} />
        </p>
      )}
      {unloggedStepText.value && <p class="notice">{unloggedStepText.value}</p>}
    </>
  );
}
