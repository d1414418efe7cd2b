/** The sweep form as text, as in `?sweep=width:1,2,4;seeds:8;epochs:500;resample;tab:fits`. */
import {
  HYPERPARAMETERS,
  type Hyperparameter,
  type HyperparameterValue,
  MAX_VALUE_COUNT,
  parseValues,
  sortValues,
} from "./hyperparameters";

export const RESULT_TABS = ["runs", "loss", "fits"] as const;

export interface SweepAxis {
  setting: Hyperparameter | null;
  values: HyperparameterValue[];
}

export interface SweepForm {
  axes: SweepAxis[];
  seeds: number;
  epochs: number;
  resample: boolean;
  tab: (typeof RESULT_TABS)[number];
}

export function createAxis(setting: Hyperparameter | null): SweepAxis {
  return { setting, values: setting ? HYPERPARAMETERS[setting].defaults : [] };
}

function parseAxis(setting: Hyperparameter, text: string): SweepAxis {
  const values = parseValues(setting, text).filter((value) => value !== undefined);
  if (!values.length) return createAxis(setting);
  return { setting, values: sortValues(setting, values).slice(0, MAX_VALUE_COUNT) };
}

/** A part that is missing or invalid has its default. */
export function parseForm(text: string): SweepForm {
  const parts = new Map(
    text.split(";").map((part) => part.split(":") as [string, string | undefined]),
  );
  const parseCount = (name: string) =>
    /^[1-9]\d{0,5}$/.test(parts.get(name) ?? "") ? Number(parts.get(name)) : null;
  const axes = [...parts]
    .filter(([name]) => Object.hasOwn(HYPERPARAMETERS, name))
    .map(([name, values]) => parseAxis(name as Hyperparameter, values ?? ""));
  return {
    axes: axes.length
      ? [axes[0], axes[1] ?? createAxis(null)]
      : [createAxis("learning_rate"), createAxis("width")],
    seeds: parseCount("seeds") ?? 3,
    epochs: parseCount("epochs") ?? 200,
    resample: parts.has("resample"),
    tab: RESULT_TABS.find((tab) => tab === parts.get("tab")) ?? "runs",
  };
}

export function serializeForm({ axes, seeds, epochs, resample, tab }: SweepForm): string {
  return [
    ...axes.map(({ setting, values }) => setting && `${setting}:${values.map(String)}`),
    `seeds:${seeds}`,
    `epochs:${epochs}`,
    resample && "resample",
    `tab:${tab}`,
  ]
    .filter(Boolean)
    .join(";");
}
