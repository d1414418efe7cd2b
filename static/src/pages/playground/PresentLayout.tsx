/** One or two panels that fill a projector's screen. It is loaded lazily. */
import "../../components/help/messages";
import { CircleHelp, Expand, LayoutPanelLeft, X } from "lucide-preact";
import { IconButton } from "../../components/controls";
import { isKeyListOpen } from "../../components/help/triggers";
import {
  isControlVisible,
  PANEL_NAMES,
  presentedPanels,
  setPanelPresented,
} from "../../features/layout/visibility";
import { isReady } from "../../features/network/serverState";
import { t } from "../../lib/i18n";
import { isPresenting } from "../../lib/presenting";
import { adoptStyles } from "../../lib/styles";
import type { LayoutProps } from "./layoutProps";
import styles from "./present-layout.css" with { type: "text" };

adoptStyles(styles);

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function stopPresenting() {
  if (document.fullscreenElement) document.exitFullscreen();
  isPresenting.value = false;
}

export function PresentLayout({ controls, data, network, output, loss, microscope }: LayoutProps) {
  if (!isReady.value) return null;
  return (
    <>
      <div class="present-bar">
        {controls}
        <div class="present-buttons">
          <IconButton
            icon={LayoutPanelLeft}
            label={t("choose-panels")}
            popovertarget="panel-list"
          />
          <IconButton
            icon={CircleHelp}
            label={t("key-list")}
            onClick={() => {
              isKeyListOpen.value = true;
            }}
          />
          <IconButton
            icon={Expand}
            label={t("full-screen")}
            hidden={!document.fullscreenEnabled}
            onClick={toggleFullScreen}
          />
          <IconButton icon={X} label={t("stop-presenting")} onClick={stopPresenting} />
        </div>
        <PanelList />
      </div>
      <div class="present-panels">
        {data}
        {network}
        {output}
        {loss}
        {microscope}
      </div>
    </>
  );
}

function PanelList() {
  return (
    <fieldset id="panel-list" popover="auto" aria-label={t("choose-panels")}>
      <b>{t("choose-panels-hint")}</b>
      {PANEL_NAMES.map((panel, index) => (
        <button
          key={panel}
          type="button"
          hidden={panel === "microscope" && !isControlVisible("microscope")}
          aria-pressed={presentedPanels.value.includes(panel)}
          onClick={() => setPanelPresented(panel, !presentedPanels.value.includes(panel))}
        >
          <kbd aria-hidden>{index + 1}</kbd>
          {t(`panel-name-${panel}`)}
        </button>
      ))}
    </fieldset>
  );
}
