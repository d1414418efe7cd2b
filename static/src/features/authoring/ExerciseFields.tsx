/** The kind of an exercise, and the shape of its network. */
import { Field, Select } from "../../components/controls";
import { t } from "../../lib/i18n";
import { EXERCISE_KINDS } from "../exercises/ExerciseSheet";
import { changeStep, format, step } from "./editorState";
import { CheckboxField, NumberField } from "./fields";
import { asList, asMapping, asText, type Change } from "./lessonDocument";

const ACTIVATIONS = ["relu", "sigmoid", "tanh", "linear"];
const HIDDEN_LAYER = { units: 2, activation: "relu" };
const DEFAULT_NETWORK = { inputs: 2, layers: [HIDDEN_LAYER, { units: 1, activation: "linear" }] };

const listCounts = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

function selectKind(kind: string): void {
  const changes: Change[] = [[["exercise"], kind]];
  if (kind === "forward") changes.push([["network", "training"], undefined]);
  changeStep(...changes);
}

export function ExerciseFields() {
  const kinds: readonly string[] = EXERCISE_KINDS;
  const hasNetwork = "network" in step.value;
  return (
    <>
      <Field label={t("editor-exercise-kind")}>
        <Select
          value={asText(step.value.exercise)}
          options={kinds}
          formatOption={(kind) => (kinds.includes(kind) ? t(`exercise-${kind}`) : kind)}
          onChange={selectKind}
        />
      </Field>
      <CheckboxField
        label={t("editor-own-network")}
        checked={hasNetwork}
        onChange={(isChecked) => changeStep([["network"], isChecked ? DEFAULT_NETWORK : undefined])}
      />
      {hasNetwork && <ShapeFields />}
    </>
  );
}

function ShapeFields() {
  const { max_exercise_layers: maxLayers = 0, max_exercise_units: maxUnits = 0 } =
    format.value ?? {};
  const network = asMapping(step.value.network);
  const layers = asList(network.layers ?? DEFAULT_NETWORK.layers).map(asMapping);
  const setLayers = (newLayers: unknown[]) => changeStep([["network", "layers"], newLayers]);
  const changeLayer = (index: number, change: object) =>
    setLayers(layers.map((layer, other) => (other === index ? { ...layer, ...change } : layer)));
  const setHiddenCount = (count: number) =>
    setLayers([
      ...Array.from({ length: count }, (_, index) => layers.slice(0, -1)[index] ?? HIDDEN_LAYER),
      layers.at(-1) ?? DEFAULT_NETWORK.layers[1],
    ]);
  return (
    <div class="shape-fields">
      <Field label={t("editor-inputs")}>
        <Select
          value={Number(network.inputs ?? 2)}
          options={listCounts(1, maxUnits)}
          formatOption={String}
          onChange={(inputs) => changeStep([["network", "inputs"], inputs])}
        />
      </Field>
      <Field label={t("fact-hidden_layers")}>
        <Select
          value={layers.length - 1}
          options={listCounts(0, maxLayers - 1)}
          formatOption={String}
          onChange={setHiddenCount}
        />
      </Field>
      {layers.map((layer, index) => {
        const isOutput = index === layers.length - 1;
        return (
          <>
            {!isOutput && (
              <Field label={t("editor-layer-units", { number: index + 1 })}>
                <Select
                  value={Number(layer.units)}
                  options={listCounts(1, maxUnits)}
                  formatOption={String}
                  onChange={(units) => changeLayer(index, { units })}
                />
              </Field>
            )}
            <Field
              label={t(isOutput ? "editor-output-activation" : "editor-layer-activation", {
                number: index + 1,
              })}
            >
              <Select
                value={asText(layer.activation ?? "tanh")}
                options={ACTIVATIONS}
                formatOption={(name) =>
                  ACTIVATIONS.includes(name) ? t(`activation-${name}`) : name
                }
                onChange={(activation) => changeLayer(index, { activation })}
              />
            </Field>
          </>
        );
      })}
      {step.value.exercise !== "forward" && (
        <Field label={t("learning_rate")}>
          <NumberField
            label={t("learning_rate")}
            value={
              asMapping(network.training).learning_rate ??
              (step.value.exercise === "sigmoid" ? 0.5 : 0.1)
            }
            onChange={(rate) => changeStep([["network", "training", "learning_rate"], rate])}
          />
        </Field>
      )}
    </div>
  );
}
