import { computed } from "@preact/signals";
import { History, Stethoscope } from "lucide-preact";
import type { DiagnosisPayload as DiagnosisFrame } from "../../api/frames";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { isControlVisible } from "../layout/visibility";
import { patchNetwork } from "../network/commands";
import { getLayerNumber } from "../network/notation";
import { diagnosis, network } from "../network/serverState";
import { viewedStep } from "../network/viewState";

const diagnosticTitles = computed(() =>
  diagnosis.value.diagnostics.map(({ fault }) => t(`fault-${fault}`)).join("\n"),
);

export function DiagnosisPopover() {
  const [firstTitle, ...otherTitles] = diagnosticTitles.value.split("\n");
  return (
    <>
      <button
        type="button"
        class={firstTitle ? "diagnosis has-diagnostics" : "diagnosis borderless"}
        data-help="diagnosis"
        popovertarget="diagnosis"
      >
        <Stethoscope size={15} aria-hidden />
        <span aria-live="polite">{firstTitle || t("diagnosis")}</span>
        {otherTitles.length > 0 && <b>+{otherTitles.length}</b>}
      </button>
      <div id="diagnosis" class="diagnostic-list" popover="auto">
        <DiagnosticList />
      </div>
    </>
  );
}

function DiagnosticList() {
  const { diagnostics, progress } = diagnosis.value;
  if (!diagnostics.length) return <p>{t(`progress-${progress}`)}</p>;
  return diagnostics.map((diagnostic, index) => (
    <article key={diagnostic.fault}>
      <h3>{t(`fault-${diagnostic.fault}`)}</h3>
      <p>
        {t(`fault-${diagnostic.fault}-message`, {
          layer: getLayerNumber(diagnostic.layer ?? 0),
          percent: Math.round(100 * diagnostic.amount),
          amount: formatNumber(diagnostic.amount, 2),
        })}
      </p>
      {/* Consecutive diagnostics with the same remedy show it once. */}
      {diagnostics[index + 1]?.remedy.name !== diagnostic.remedy.name && (
        <SuggestedFix {...diagnostic} />
      )}
    </article>
  ));
}

function SuggestedFix({
  since_step: step,
  remedy: { name, changes },
}: DiagnosisFrame["diagnostics"][number]) {
  const settings = Object.entries(changes.training ?? {}).map(([key, value]) => [key, `${value}`]);
  const isEarlier = step < network.value.step;
  const seekToOnset = () => {
    if (isEarlier) viewedStep.value = step;
  };
  const hidePopoverProps = { popovertarget: "diagnosis", popovertargetaction: "hide" } as const;
  return (
    <div class="remedy">
      <p>{t(`remedy-${name}`, Object.fromEntries(settings))}</p>
      <div class="row toolbar">
        {Object.keys(changes).length > 0 && isControlVisible("remedies") && (
          <button
            type="button"
            class="primary"
            title={t("apply-remedy-hint", { step })}
            {...hidePopoverProps}
            onClick={() => {
              seekToOnset();
              patchNetwork(changes);
            }}
          >
            {t("apply-remedy")}
          </button>
        )}
        {isEarlier && (
          <button type="button" {...hidePopoverProps} onClick={seekToOnset}>
            <History size={15} aria-hidden />
            {t("diagnostic-onset", { step })}
          </button>
        )}
      </div>
    </div>
  );
}
