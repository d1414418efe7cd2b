/** Chooses the plane, and names its axes. */
import { MoveHorizontal, MoveVertical } from "lucide-preact";
import { useId } from "preact/hooks";
import { Field, SegmentedControl, Select } from "../../components/controls";
import { formatPercent } from "../../lib/format";
import { t } from "../../lib/i18n";
import { range } from "../../lib/math";
import { isPanelVisible } from "../layout/visibility";
import { renderWeight } from "../network/notation";
import { getLayerWidths, settings } from "../network/serverState";
import { result } from "./query";
import { landscapeSettings, nextAxisIndex, setAxes, setAxis } from "./state";
import type { Parameter } from "./urlFormat";

const AXIS_ICONS = [MoveHorizontal, MoveVertical];

export function AxisControls() {
  const { axes, start } = landscapeSettings.value;
  const plane = axes === "pca" ? "pca" : "parameters";
  const hasChoice = settings.value.parameters > 2;
  return (
    <div class="landscape-axes">
      {(hasChoice || axes === "pca") && (
        <SegmentedControl
          label={t("landscape-plane")}
          value={plane}
          options={["parameters", "pca"]}
          formatOption={(option) => t(`landscape-plane-${option}`)}
          getTooltip={(option) => (option === "pca" ? t("landscape-plane-pca-tooltip") : "")}
          onChange={(option) => option !== plane && setAxes(option === "pca" ? "pca" : null)}
        />
      )}
      {AXIS_ICONS.map((Icon, index) =>
        axes === "pca" ? (
          <span key={index} class="landscape-component">
            <Icon size={14} aria-label={t(`landscape-axis-${index}`)} role="img" />
            {t("landscape-component", {
              number: index + 1,
              percent: formatPercent(result.value?.explained_variance[index] ?? null),
            })}
          </span>
        ) : (
          <ParameterButton key={index} index={index} parameter={axes[index]} />
        ),
      )}
      {hasChoice && !start && axes !== "pca" && isPanelVisible("network") && (
        <p class="secondary-text">{t(`landscape-pick-${nextAxisIndex.value}`)}</p>
      )}
    </div>
  );
}

/** Opens the keyboard's alternative to a click in the diagram. */
function ParameterButton({ index, parameter }: { index: number; parameter: Parameter }) {
  const [id, Icon, widths] = [useId(), AXIS_ICONS[index], getLayerWidths(settings.value)];
  const { layer, unit, column } = parameter;
  const change = (changes: Partial<Parameter>) => {
    const next = { ...parameter, ...changes };
    setAxis(index, {
      layer: next.layer,
      unit: Math.min(next.unit, widths[next.layer] - 1),
      column: Math.min(next.column, widths[next.layer - 1]),
    });
  };
  return (
    <>
      <button type="button" popovertarget={id} style={{ anchorName: `--${id}` }}>
        <Icon size={14} aria-label={t(`landscape-axis-${index}`)} role="img" />
        {renderWeight(layer, unit, column)}
      </button>
      <div id={id} class="landscape-picker" popover="auto" style={{ positionAnchor: `--${id}` }}>
        <Field label={t("landscape-layer")}>
          <Select
            value={layer}
            options={range(1, widths.length - 1)}
            formatOption={(option) => option}
            onChange={(option) => change({ layer: option })}
          />
        </Field>
        <Field label={t("landscape-unit")}>
          <Select
            value={unit}
            options={range(0, widths[layer])}
            formatOption={(option) => option + 1}
            onChange={(option) => change({ unit: option })}
          />
        </Field>
        <Field label={t("landscape-source")}>
          <Select
            value={column}
            options={range(0, widths[layer - 1] + 1)}
            formatOption={(number) =>
              number ? t("landscape-input", { number }) : t("landscape-bias")
            }
            onChange={(option) => change({ column: option })}
          />
        </Field>
      </div>
    </>
  );
}
