import { Maximize2, Minimize2 } from "lucide-preact";
import { IconButton } from "../../components/controls";
import { t } from "../../lib/i18n";
import { isControlVisible, maximizedPanel, type PanelName } from "./visibility";

/** In the corner of a panel of the full layout. */
export function MaximizeButton({ panel }: { panel: PanelName }) {
  if (!isControlVisible()) return null;
  const isMaximized = maximizedPanel.value === panel;
  return (
    <IconButton
      class="maximize"
      icon={isMaximized ? Minimize2 : Maximize2}
      size={13}
      label={t(isMaximized ? "restore-panel" : "maximize-panel", {
        panel: t(`panel-name-${panel}`),
      })}
      onClick={() => {
        maximizedPanel.value = isMaximized ? null : panel;
      }}
    />
  );
}
