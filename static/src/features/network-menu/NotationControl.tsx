import { SegmentedControl } from "../../components/controls";
import { t } from "../../lib/i18n";
import { notation } from "../network/viewState";

export function NotationControl() {
  return (
    <SegmentedControl
      label={t("notation")}
      value={notation.value}
      options={["W", "theta"] as const}
      formatOption={(option) => (option === "W" ? <i>W, b</i> : <span class="upright">Θ</span>)}
      getHelp={(option) => (option === "W" ? "notation" : "theta")}
      onChange={(option) => {
        notation.value = option;
      }}
    />
  );
}
