/** Histograms of each layer's values, and their variance against depth. It is loaded lazily. */
import { computed } from "@preact/signals";
import en from "../../../locales/en/distributions.ftl";
import zh from "../../../locales/zh/distributions.ftl";
import { Canvas } from "../../components/Canvas";
import { Checkbox, Field, Select } from "../../components/controls";
import { PlotLegend } from "../../components/Plot";
import { formatNumber } from "../../lib/format";
import { addMessages, t } from "../../lib/i18n";
import { adoptStyles } from "../../lib/styles";
import { isControlVisible } from "../layout/visibility";
import { patchNetworkWith } from "../network/commands";
import { getLayerName } from "../network/labels";
import { catalogue, type NetworkSettings, settings } from "../network/serverState";
import { hasSharedRange } from "../network/viewState";
import { drawHistograms, drawVariances, histograms, listQuantities } from "./charts";
import styles from "./distributions.css" with { type: "text" };
import { ScaleSlider } from "./ScaleSlider";

addMessages({ en, zh });
adoptStyles(styles);

const WIDTHS = [4, 8, 16, 32, 64, 100, 256];
const sampleCount = computed(() => histograms.value?.sample_count);

export function DistributionsView() {
  return (
    <>
      <div class="distributions">
        <div class="distribution-controls">
          {isControlVisible("distributions") && <ScaleSlider />}
          <HiddenLayerFields />
        </div>
        <div class="plot histograms">
          <Canvas id="histograms" draw={drawHistograms} aria-hidden />
        </div>
        <figure class="variances">
          <figcaption>
            <b>{t("variance-by-layer")}</b>
            <PlotLegend series={listQuantities()} />
          </figcaption>
          <div class="plot">
            <Canvas id="variances" draw={drawVariances} aria-hidden />
          </div>
        </figure>
        <VarianceTable />
      </div>
      <footer>
        <span class="secondary-text truncate">
          {sampleCount.value && t("distributions-caption", { count: sampleCount.value })}
        </span>
        <Checkbox label={t("shared-range")} state={hasSharedRange} />
      </footer>
    </>
  );
}

/** The diagram, which has each layer's own controls, is not visible here. */
function HiddenLayerFields() {
  const hiddenLayers = settings.value.layers.slice(0, -1);
  const setHiddenLayers = (changes: Partial<NetworkSettings["layers"][number]>) =>
    patchNetworkWith(({ layers }) => ({
      layers: layers.map((layer, index) =>
        index < layers.length - 1 ? { ...layer, ...changes } : layer,
      ),
    }));
  function getCommonValue<K extends "units" | "activation">(key: K) {
    const value = hiddenLayers[0][key];
    return hiddenLayers.every((layer) => layer[key] === value) ? value : null;
  }
  if (!hiddenLayers.length) return null;
  return (
    <>
      <Field label={t("hidden-width")} help="units" hidden={!isControlVisible("layers", "units")}>
        <Select
          value={getCommonValue("units")}
          options={WIDTHS}
          formatOption={(units) => units ?? t("layers-differ")}
          onChange={(units) => units && setHiddenLayers({ units })}
        />
      </Field>
      <Field
        label={t("hidden-activation")}
        help="activation"
        hidden={!isControlVisible("activation")}
      >
        <Select
          value={getCommonValue("activation")}
          options={catalogue.value.activations.filter((name) => name !== "softmax")}
          formatOption={(name) => t(name ? `activation-${name}` : "layers-differ")}
          onChange={(activation) => activation && setHiddenLayers({ activation })}
        />
      </Field>
    </>
  );
}

/** The charts' numbers, for screen readers. */
function VarianceTable() {
  const quantities = listQuantities();
  return (
    <div class="variance-table">
      <table aria-label={t("variance-by-layer")}>
        <tr>
          <td />
          {quantities.map(({ name }) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
        {histograms.value?.layers.map((layer, index) => (
          <tr key={index}>
            <th scope="row">{getLayerName(index + 1)}</th>
            {quantities.map(({ key }) => (
              <td key={key}>{formatNumber(layer[key].variance)}</td>
            ))}
          </tr>
        ))}
      </table>
    </div>
  );
}
