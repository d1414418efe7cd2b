import { SegmentedControl } from "../../components/controls";
import { t } from "../../lib/i18n";
import { chooseLayout, hasLayoutChoice, isBasic } from "./visibility";

export function LayoutSwitch() {
  if (!hasLayoutChoice.value) return null;
  return (
    <span class="layout-switch">
      <SegmentedControl
        label={t("layout")}
        value={isBasic.value ? "basic" : "full"}
        options={["basic", "full"] as const}
        formatOption={(layout) => t(`layout-${layout}`)}
        getTooltip={(layout) => t(`layout-${layout}-hint`)}
        onChange={chooseLayout}
      />
    </span>
  );
}
