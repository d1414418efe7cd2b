/** The settings that a sweep can vary. In the page each value is one scalar. */
import type { Schemas } from "../../api/client";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";

export type Hyperparameter = keyof Schemas["SweepAxes-Input"];
export type HyperparameterValue = number | string | null;
type ApiValue = Schemas["SweepCell"]["settings"][string];

export const MAX_VALUE_COUNT = 32;

interface HyperparameterSpec {
  /** `decay` is logarithmic in 1 − value. A `category` has no order. */
  scale: "log" | "linear" | "decay" | "category";
  all: HyperparameterValue[];
  defaults: HyperparameterValue[];
  isInteger?: boolean;
  /** The message for null, if it is a valid value. */
  nullLabel?: string;
}

const PENALTIES = [0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3];
const PENALTY = {
  scale: "log",
  all: PENALTIES,
  defaults: [0, 0.001, 0.01, 0.1],
} satisfies HyperparameterSpec;
const MOMENTUM: HyperparameterSpec = {
  scale: "decay",
  all: [0, 0.5, 0.8, 0.9, 0.95, 0.99],
  defaults: [0, 0.5, 0.9, 0.99],
  nullLabel: "sweep-default",
};
const SCHEDULES = [null, "step_50_0.5", "exponential_0.99", "cosine_200"];

export const HYPERPARAMETERS: Record<Hyperparameter, HyperparameterSpec> = {
  learning_rate: {
    scale: "log",
    all: [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10],
    defaults: [0.001, 0.01, 0.1, 3],
  },
  width: {
    scale: "log",
    all: [1, 2, 3, 4, 6, 8, 16, 32, 64],
    defaults: [2, 3, 8],
    isInteger: true,
  },
  depth: { scale: "linear", all: [0, 1, 2, 3, 4, 6, 8], defaults: [0, 1, 2, 4], isInteger: true },
  activation: {
    scale: "category",
    all: "tanh sigmoid relu leaky_relu elu gelu silu softplus gaussian sine step linear".split(" "),
    defaults: ["tanh", "sigmoid", "relu", "linear"],
  },
  samples: {
    scale: "log",
    all: [5, 10, 20, 50, 100, 200, 500, 1000, 2000],
    defaults: [5, 10, 20, 50],
    isInteger: true,
  },
  batch_size: {
    scale: "log",
    all: [1, 2, 5, 10, 32, 64, 128, null],
    defaults: [1, 10, 64, null],
    isInteger: true,
    nullLabel: "batch-all",
  },
  l2: PENALTY,
  l1: PENALTY,
  l1_update: {
    scale: "category",
    all: ["subgradient", "proximal"],
    defaults: ["subgradient", "proximal"],
  },
  dropout: {
    scale: "linear",
    all: [0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7],
    defaults: [0, 0.1, 0.3, 0.5],
  },
  early_stopping: {
    scale: "log",
    all: [1, 3, 10, 30, 100, null],
    defaults: [3, 10, 30, null],
    isInteger: true,
    nullLabel: "sweep-none",
  },
  optimizer: {
    scale: "category",
    all: ["sgd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "adamw"],
    defaults: ["sgd", "momentum", "rmsprop", "adam"],
  },
  momentum: MOMENTUM,
  beta1: MOMENTUM,
  beta2: { ...MOMENTUM, all: [0.5, 0.9, 0.99, 0.999, 0.9999], defaults: [0.9, 0.99, 0.999] },
  weight_decay: { ...PENALTY, nullLabel: "sweep-default" },
  schedule: { scale: "category", all: SCHEDULES, defaults: SCHEDULES, nullLabel: "sweep-none" },
  init: {
    scale: "category",
    all: ["xavier", "he", "normal", "uniform", "zeros"],
    defaults: ["xavier", "he", "normal", "zeros"],
  },
  init_scale: { scale: "log", all: [0.01, 0.03, 0.1, 0.3, 1, 3, 10], defaults: [0.01, 0.1, 1, 10] },
};

export const formatHyperparameterName = (setting: Hyperparameter) => t(`sweep-vary-${setting}`);

/** "step_EPOCHS_GAMMA", "exponential_GAMMA" or "cosine_EPOCHS" */
function parseSchedule(text: string) {
  const [kind, ...parts] = text.split("_");
  const numbers = parts.map(Number);
  if (!numbers.every((value) => value > 0 && Number.isFinite(value))) return null;
  if (kind === "step" && parts.length === 2) return { kind, epochs: numbers[0], gamma: numbers[1] };
  if (kind === "exponential" && parts.length === 1) return { kind, gamma: numbers[0] };
  return kind === "cosine" && parts.length === 1 ? { kind, epochs: numbers[0] } : null;
}

export function convertFromApi(value: ApiValue): HyperparameterValue {
  if (value === null || typeof value !== "object") return value;
  if (!("kind" in value)) return value.epochs_without_improvement;
  return [value.kind, value.epochs, value.gamma].filter(Boolean).join("_");
}

export function convertToApi(setting: Hyperparameter, value: HyperparameterValue) {
  if (value === null) return null;
  if (setting === "early_stopping") return { epochs_without_improvement: value };
  return setting === "schedule" ? parseSchedule(String(value)) : value;
}

/** Values are separated by commas or spaces. An invalid one is undefined in the result. */
export function parseValues(setting: Hyperparameter, text: string) {
  const { scale, all, isInteger, nullLabel } = HYPERPARAMETERS[setting];
  const words = text.normalize("NFKC").match(/[^\s,、]+/g) ?? [];
  return words.flatMap((word): (HyperparameterValue | undefined)[] => {
    if (word === "null" && nullLabel) return [null];
    if (scale === "category")
      return [
        (setting === "schedule" ? parseSchedule(word) : all.includes(word)) ? word : undefined,
      ];
    const [, first, last] = (/^(\d+)\.\.(\d+)$/.exec(word) ?? []).map(Number);
    if (isInteger && last > first && last - first < MAX_VALUE_COUNT)
      return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
    const [value, limit] = [
      Number(word),
      scale === "decay" || setting === "dropout" ? 1 : Infinity,
    ];
    const isValid = value >= 0 && value < limit && (!isInteger || Number.isInteger(value));
    return [isValid ? value : undefined];
  });
}

/** Without duplicates. Numbers ascend, with null last; categories keep their order. */
export function sortValues(setting: Hyperparameter, values: HyperparameterValue[]) {
  const distinctValues = [...new Set(values)];
  if (HYPERPARAMETERS[setting].scale === "category") return distinctValues;
  return distinctValues.sort((a, b) => Number(a ?? Infinity) - Number(b ?? Infinity));
}

export function formatHyperparameterValue(setting: Hyperparameter, value: HyperparameterValue) {
  if (value === null) return t(HYPERPARAMETERS[setting].nullLabel ?? "sweep-none");
  if (typeof value === "number") return formatTrimmed(value);
  if (setting === "l1_update") return t(`sweep-${value}`);
  if (setting !== "schedule") return t(`${setting}-${value}`);
  const { kind, epochs, gamma } = parseSchedule(value) ?? {};
  return t(`sweep-schedule-${kind}`, { epochs: String(epochs), gamma: String(gamma) });
}
