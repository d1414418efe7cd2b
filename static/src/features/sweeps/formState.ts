/** The state of the sweep form, which a link can set and a reload keeps. */
import { effect, signal } from "@preact/signals";
import type { Schemas } from "../../api/client";
import { loadInput, saveInput } from "../../api/userStorage";
import { settings } from "../network/serverState";
import { createAxis, parseForm, type SweepAxis, type SweepForm, serializeForm } from "./formText";
import { convertFromApi, convertToApi, type Hyperparameter } from "./hyperparameters";

type SweepRequest = Schemas["SweepListItem"]["request"];

const VALIDATION_SHARE = 0.2;
const MIN_SAMPLES_TO_SPLIT = 10;

export const form = signal(parseForm(""));
export const addsValidation = signal(true);
/** Whether the form came from a link or a reload, so that no other stored sweep may replace it. */
let isRestored = false;
let isInitialized = false;

/** Only the first call has an effect. */
export function initializeForm(linkedText: string | null): void {
  if (isInitialized) return;
  const text = linkedText ?? loadInput<string>("sweep");
  [isInitialized, isRestored] = [true, Boolean(text)];
  form.value = parseForm(text ?? "");
  effect(() => saveInput("sweep", serializeForm(form.value)));
}

export function updateForm(changes: Partial<SweepForm>): void {
  form.value = { ...form.value, ...changes };
}

/** The `validation_fraction` that holds out a fifth of the training samples, if one is needed. */
export function getValidationFraction(): number | null {
  const { kind, train_samples, validation_samples, test_samples } = settings.value.data;
  if (validation_samples || train_samples < MIN_SAMPLES_TO_SPLIT) return null;
  const sampleCount = train_samples + (kind === "given" ? 0 : test_samples);
  return Number(((VALIDATION_SHARE * train_samples) / sampleCount).toPrecision(2));
}

export function buildRequest(hasValidation: boolean) {
  const { axes, seeds, epochs, resample } = form.value;
  const vary = Object.fromEntries(
    axes.flatMap(({ setting, values }) =>
      setting ? [[setting, values.map((value) => convertToApi(setting, value))]] : [],
    ),
  );
  const validation_fraction = hasValidation ? getValidationFraction() : null;
  return { vary, seeds, epochs, resample, validation_fraction };
}

export function listAxes({ vary }: SweepRequest) {
  return Object.entries(vary).flatMap(([setting, values]) =>
    values ? [{ setting: setting as Hyperparameter, values: values.map(convertFromApi) }] : [],
  );
}

/** A request's axes have no order. The first is plotted along x, so it is the form's or the longer. */
function convertToForm(request: SweepRequest): SweepForm {
  const getPriority = ({ setting, values }: SweepAxis) =>
    setting === form.value.axes[0].setting ? Number.MAX_VALUE : values.length;
  const [firstAxis, secondAxis = createAxis(null)]: SweepAxis[] = listAxes(request).sort(
    (a, b) => getPriority(b) - getPriority(a),
  );
  const { seeds, epochs, resample } = request;
  return { ...form.value, axes: [firstAxis, secondAxis], seeds, epochs, resample };
}

/** Whether a stored sweep of the open network may be selected without being asked for. */
export function canPreselect(request: SweepRequest): boolean {
  return !isRestored || serializeForm(convertToForm(request)) === serializeForm(form.value);
}

export function populateForm({ request, is_current }: Schemas["SweepListItem"]): void {
  form.value = convertToForm(request);
  if (is_current && getValidationFraction())
    addsValidation.value = request.validation_fraction !== null;
}
