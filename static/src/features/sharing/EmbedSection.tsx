import { useState } from "preact/hooks";
import { CopyableText } from "../../components/CopyableText";
import { t } from "../../lib/i18n";
import { DEFAULT_PANELS } from "../layout/partNames";
import type { PanelName } from "../layout/visibility";
import { PANEL_NAMES } from "../layout/visibility";
import { buildEmbedCode } from "./embedCode";

interface Props {
  /** Empty while it is being built. */
  link: string;
  networkName: string;
  isMicroscopeOpen: boolean;
}

export function EmbedSection({ link, networkName, isMicroscopeOpen }: Props) {
  const [panels, setPanels] = useState<PanelName[]>(
    isMicroscopeOpen ? ["microscope"] : DEFAULT_PANELS,
  );
  const togglePanel = (toggled: PanelName) =>
    setPanels((old) => PANEL_NAMES.filter((name) => old.includes(name) !== (name === toggled)));
  const title = networkName ? `glassnet: ${networkName}` : t("page-title");
  return (
    <>
      <h3>{t("embed-title")}</h3>
      <CopyableText
        text={link && buildEmbedCode(link, panels, title)}
        label={t("embed-code")}
        buttonLabel={t("embed-copy")}
        rows={3}
      >
        <fieldset class="row toolbar" aria-label={t("embed-panels")}>
          {PANEL_NAMES.map((name) => (
            <label key={name} class="check">
              <input
                type="checkbox"
                checked={panels.includes(name)}
                disabled={panels.length === 1 && panels[0] === name}
                onChange={() => togglePanel(name)}
              />
              {t(name === "loss" ? "measure-loss" : name)}
            </label>
          ))}
        </fieldset>
      </CopyableText>
    </>
  );
}
