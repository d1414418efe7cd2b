import type { ComponentChildren } from "preact";
import { SegmentedControl } from "../../components/controls";
import { t } from "../../lib/i18n";
import { settings } from "../network/serverState";
import { split } from "../network/viewState";

/** Selects the split that a view displays. */
export function SplitFooter({ children }: { children: ComponentChildren }) {
  return (
    <footer class="split">
      {settings.value.data.test_samples > 0 && (
        <SegmentedControl
          label={t("split")}
          value={split.value}
          options={["train", "test"] as const}
          formatOption={(option) => t(`split-${option}`)}
          onChange={(option) => {
            split.value = option;
          }}
        />
      )}
      <span class="secondary-text align-end truncate">{children}</span>
    </footer>
  );
}
