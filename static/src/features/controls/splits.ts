import { catalogue, settings } from "../network/serverState";

export const SAMPLE_COUNTS = [20, 50, 100, 200, 500, 1000, 2000, 5000];
export const NOISE_LEVELS = [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1];
export const TEST_FRACTIONS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
export const VALIDATION_FRACTIONS = [0, 0.1, 0.2, 0.3, 0.4, 0.5];

export function getSelectedDataset() {
  const name = settings.value.data.generated?.dataset;
  return catalogue.value.datasets.find(({ dataset }) => dataset === name);
}

/** Null if the data cannot be split again: a truth table, or samples that were given as arrays. */
export function getSplitFractions(): { test: number; validation: number } | null {
  const { data } = settings.value;
  if (data.kind === "given" || getSelectedDataset()?.gate) return null;
  const source = data.generated ?? data.bundled ?? data.table;
  const sampleCount = data.train_samples + data.validation_samples + data.test_samples;
  return {
    test: source?.test_fraction ?? data.test_samples / sampleCount,
    validation: source?.validation_fraction ?? data.validation_samples / sampleCount,
  };
}
