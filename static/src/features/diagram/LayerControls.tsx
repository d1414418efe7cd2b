import { Minus, Plus } from "lucide-preact";
import { IconButton, Select } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { toRem } from "../../lib/scale";
import { isBasic, isControlVisible } from "../layout/visibility";
import { patchNetworkWith } from "../network/commands";
import { getLayerName } from "../network/labels";
import { catalogue, type NetworkSettings, settings } from "../network/serverState";
import type { Column } from "./layout";

type Layer = NetworkSettings["layers"][number];

function changeLayers(edit: (layers: Layer[]) => Layer[]) {
  return patchNetworkWith(({ layers }) => ({ layers: edit(layers) }));
}

/** A layer left with no units is removed. */
function changeLayer(layer: number, edit: (old: Layer) => Partial<Layer>) {
  return changeLayers((layers) =>
    layers
      .map((old, index) => (index === layer - 1 ? { ...old, ...edit(old) } : old))
      .filter(({ units }) => units > 0),
  );
}

export function DepthControl() {
  const hiddenLayerCount = settings.value.layers.length - 1;
  const addLayer = (layers: Layer[]) => {
    const last = layers.at(-2) ?? { units: 4, activation: "tanh", dropout: 0 };
    return layers.toSpliced(-1, 0, { ...last, units: Math.max(last.units, 2) });
  };
  const removeLayer = (layers: Layer[]) => (layers.length > 1 ? layers.toSpliced(-2, 1) : layers);
  return (
    <div class="stepper depth" data-help="layers">
      <IconButton
        icon={Minus}
        size={14}
        label={t("remove-layer")}
        disabled={!hiddenLayerCount}
        onClick={() => changeLayers(removeLayer)}
      />
      <span>{t("hidden-layers", { count: hiddenLayerCount })}</span>
      <IconButton
        icon={Plus}
        size={14}
        label={t("add-layer")}
        disabled={hiddenLayerCount + 1 >= catalogue.value.limits.layers}
        onClick={() => changeLayers(addLayer)}
      />
    </div>
  );
}

export function LayerControls({ layer, column }: { layer: number; column: Column }) {
  const { layers } = settings.value;
  const [spec, name] = [layers[layer - 1], getLayerName(layer)];
  const isHiddenLayer = spec && layer < layers.length;
  const { activations, limits } = catalogue.value;
  const createResizeHandler = (offset: number) => () =>
    changeLayer(layer, ({ units }) => ({ units: units + offset }));
  return (
    <div class="layer-controls" style={{ left: toRem(column.x) }}>
      <h3>
        {name}
        {spec?.dropout > 0 && <b title={t("dropout")}> p {formatTrimmed(spec.dropout, 3)}</b>}
      </h3>
      {isHiddenLayer && isControlVisible("layers", "units") ? (
        <div class="stepper" data-help="units">
          <IconButton
            icon={Minus}
            size={14}
            label={t("remove-neuron", { layer: name })}
            onClick={createResizeHandler(-1)}
          />
          {isBasic.value ? (
            <span class="unit-count">{spec.units}</span>
          ) : (
            <NumberInput
              label={t("units-of", { layer: name })}
              displayValue={String(spec.units)}
              isInteger
              min={1}
              max={limits.units}
              onChange={(units) => changeLayer(layer, () => ({ units }))}
            />
          )}
          <IconButton
            icon={Plus}
            size={14}
            label={t("add-neuron", { layer: name })}
            disabled={spec.units >= limits.units}
            onClick={createResizeHandler(1)}
          />
        </div>
      ) : (
        <span class="fixed-units" hidden={isBasic.value}>
          {column.units}
        </span>
      )}
      {spec && !isControlVisible("activation") && !isBasic.value && (
        <span data-help="activation">{t(`activation-${spec.activation}`)}</span>
      )}
      {spec && isControlVisible("activation") && (
        <Select
          help="activation"
          label={t("activation-of", { layer: name })}
          value={spec.activation}
          options={activations.filter(
            (option) => option !== "softmax" || (!isHiddenLayer && spec.units > 1),
          )}
          formatOption={(activation) => t(`activation-${activation}`)}
          onChange={(activation) => changeLayer(layer, () => ({ activation }))}
        />
      )}
    </div>
  );
}
