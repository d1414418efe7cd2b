/** Maps network settings to and from URL parameters. */
import type { Schemas } from "../../api/client";
import type { NetworkSettings } from "./serverState";

type NetworkSpec = Schemas["NetworkSpec-Input"];
type Group = "data" | "training" | null;

interface Codec {
  encode(value: never): string;
  decode(text: string): unknown;
}

// Non-numeric text is passed through, so that the server reports the validation error.
const numberCodec = {
  encode: String,
  decode: (text: string) => (Number.isFinite(+text) ? +text : text),
};
const stringCodec = { encode: String, decode: String };
const batchSizeCodec = {
  encode: (size: number | null) => String(size ?? "all"),
  decode: (text: string) => (text === "all" ? null : numberCodec.decode(text)),
};
const listCodec = {
  encode: (items: string[]) => items.join(),
  decode: (text: string) => text.split(","),
};
const layersCodec = {
  encode: (layers: NetworkSettings["layers"]) =>
    layers
      .map(
        ({ units, activation, dropout }) => `${units}-${activation}${dropout ? `-${dropout}` : ""}`,
      )
      .join(),
  decode: (text: string) =>
    text.split(",").map((layer) => {
      const [units, activation, ...dropout] = layer.split("-");
      return {
        units: numberCodec.decode(units),
        activation,
        ...(dropout.length && { dropout: numberCodec.decode(dropout.join("-")) }),
      };
    }),
};

/** "step,50,0.5", "exponential,0.99" or "cosine,200" */
const scheduleCodec = {
  encode: ({ kind, epochs, gamma }: Schemas["ScheduleSpec"]) =>
    [kind, epochs, gamma].filter(Boolean).join(),
  decode(text: string) {
    const [kind, ...numbers] = text.split(",");
    const [epochs, gamma] = [
      ...(kind === "exponential" ? [undefined] : []),
      ...numbers.map(numberCodec.decode),
    ];
    return { kind, epochs, gamma };
  },
};
const earlyStoppingCodec = {
  encode: (rule: Schemas["EarlyStoppingSpec"]) => String(rule.epochs_without_improvement),
  decode: (text: string) => ({ epochs_without_improvement: numberCodec.decode(text) }),
};

const PARAMETERS: Record<string, [Group, field: string, Codec]> = {
  dataset: ["data", "dataset", stringCodec],
  samples: ["data", "samples", numberCodec],
  noise: ["data", "noise", numberCodec],
  test: ["data", "test_fraction", numberCodec],
  validation: ["data", "validation_fraction", numberCodec],
  features: ["data", "features", listCodec],
  points: ["data", "seed", numberCodec],
  layers: [null, "layers", layersCodec],
  loss: [null, "loss", stringCodec],
  optimizer: ["training", "optimizer", stringCodec],
  rate: ["training", "learning_rate", numberCodec],
  batch: ["training", "batch_size", batchSizeCodec],
  l2: ["training", "l2", numberCodec],
  l1: ["training", "l1", numberCodec],
  l1_update: ["training", "l1_update", stringCodec],
  momentum: ["training", "momentum", numberCodec],
  beta1: ["training", "beta1", numberCodec],
  beta2: ["training", "beta2", numberCodec],
  weight_decay: ["training", "weight_decay", numberCodec],
  schedule: ["training", "schedule", scheduleCodec],
  early_stopping: ["training", "early_stopping", earlyStoppingCodec],
  init: [null, "init", stringCodec],
  init_scale: [null, "init_scale", numberCodec],
  seed: [null, "seed", numberCodec],
  dtype: [null, "dtype", stringCodec],
};

export function parseNetworkSpec(query: URLSearchParams): NetworkSpec {
  const spec: Record<string, unknown> = {};
  for (const [name, [group, field, codec]] of Object.entries(PARAMETERS)) {
    const text = query.get(name);
    if (text === null) continue;
    const value = { [field]: codec.decode(text) };
    Object.assign(spec, group ? { [group]: { ...(spec[group] as object), ...value } } : value);
  }
  return spec;
}

/** Returns no parameters for other data, which is too large for a URL. */
export function serializeSettings(settings: NetworkSettings): string[][] {
  const data = settings.data.generated ?? settings.data.bundled;
  return Object.entries(data ? PARAMETERS : {}).flatMap(([name, [group, field, codec]]) => {
    const source = group === "data" ? data : group ? settings[group] : settings;
    const value = (source as Record<string, unknown>)[field];
    const isUnused =
      (value === null && name !== "batch") ||
      (name === "validation" && !value) ||
      (name === "l1_update" && !(settings.training.l1 && value === "proximal"));
    return value === undefined || isUnused ? [] : [[name, codec.encode(value as never)]];
  });
}

export function buildQueryString(parameters: string[][]): string {
  return `?${new URLSearchParams(parameters)}`.replaceAll("%2C", ",");
}
