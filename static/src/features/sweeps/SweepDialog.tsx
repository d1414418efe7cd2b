/** Configures a sweep, displays its progress and lists stored sweeps. */
import { Trash2 } from "lucide-preact";
import en from "../../../locales/en/sweep.ftl";
import zh from "../../../locales/zh/sweep.ftl";
import { api, buildIdParams, readBody } from "../../api/client";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Field, Select } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { ErrorAlert, useAction } from "../../components/useAction";
import { ignoreSecondClick } from "../../lib/events";
import { addMessages, language, t } from "../../lib/i18n";
import { adoptStyles } from "../../lib/styles";
import { settings } from "../network/serverState";
import { openNetwork } from "../network/session";
import * as viewState from "../network/viewState";
import {
  addsValidation,
  buildRequest,
  form,
  getValidationFraction,
  initializeForm,
  listAxes,
  updateForm,
} from "./formState";
import type { SweepForm } from "./formText";
import { formatHyperparameterName } from "./hyperparameters";
import { SweepAxisSelector } from "./SweepAxisSelector";
import { SweepResults } from "./SweepResults";
import styles from "./sweep.css" with { type: "text" };
import { type SweepListItem, sourceSweepIds, useStoredSweeps } from "./useStoredSweeps";

addMessages({ en, zh });
adoptStyles(styles);

function describeSweep({ name, widths, request, created, status }: SweepListItem): string {
  const dateFormat = { dateStyle: "short", timeStyle: "short" } as const;
  const details = [
    name,
    widths.join("-"),
    listAxes(request)
      .map(({ setting }) => formatHyperparameterName(setting))
      .join(" × "),
    new Date(1000 * created).toLocaleString(language.value, dateFormat),
    status === "paused" && t("sweep-is-paused"),
  ];
  return details.filter(Boolean).join(" · ");
}

export function SweepDialog({
  linkedForm,
  onClose,
}: {
  linkedForm: string | null;
  onClose: () => void;
}) {
  initializeForm(linkedForm);
  const networkId = settings.value.id;
  const { runAction, isPending, errorAlert } = useAction();
  const {
    listItems,
    report,
    isLoading,
    errorMessage: pollingError,
    selectSweep,
  } = useStoredSweeps(networkId);
  const selectedSweep = listItems.find(({ id }) => id === report?.id);
  const isRunning = report?.status === "running";
  const isLocked = isRunning || isPending;
  const runCount = form.value.axes.reduce(
    (count, { setting, values }) => count * (setting ? values.length : 1),
    form.value.seeds,
  );
  const canAddValidation = getValidationFraction() !== null;

  /** The results belong to the old form, so they are hidden. */
  function editForm(changes: Partial<SweepForm>) {
    updateForm(changes);
    selectSweep(null);
  }
  async function startSweep(hasValidation = addsValidation.value) {
    const options = { ...buildIdParams(networkId), body: buildRequest(hasValidation) };
    selectSweep((await readBody(api.POST("/api/v1/networks/{id}/sweeps", options))).id);
  }
  async function sendAction(id: string, action: "cancel" | "resume") {
    await api.POST(`/api/v1/sweeps/{id}/${action}`, buildIdParams(id));
    selectSweep(id);
  }
  async function deleteSweep(id: string) {
    await api.DELETE("/api/v1/sweeps/{id}", buildIdParams(id));
    selectSweep(null);
  }
  async function openRun(id: string, runIndex: number) {
    const params = { path: { id, number: runIndex } };
    const run = await readBody(api.POST("/api/v1/sweeps/{id}/runs/{number}/network", { params }));
    sourceSweepIds.set(run.id, id);
    openNetwork(run.id);
    onClose();
  }
  const renderButton = (label: string, action: () => Promise<void>, className?: string) => (
    <button
      type="button"
      class={className}
      disabled={isPending || !runCount || networkId !== viewState.networkId.value}
      onClick={ignoreSecondClick(() => runAction(action))}
    >
      {label}
    </button>
  );
  const renderCountSelect = (name: "seeds" | "epochs", options: number[]) => (
    <Field label={t(`sweep-${name}`)}>
      <Select
        value={form.value[name]}
        options={options}
        formatOption={String}
        onChange={(value) => editForm({ [name]: value })}
      />
    </Field>
  );
  const renderCheckbox = (id: string, isChecked: boolean, onChange: (value: boolean) => void) => (
    <label class="check" title={t(`${id}-tooltip`)}>
      <input
        type="checkbox"
        checked={isChecked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {t(id)}
    </label>
  );
  return (
    <Dialog wide title={t("sweep")} onClose={onClose}>
      <div class="sweep-form">
        <fieldset disabled={isLocked}>
          <SweepAxisSelector axisIndex={0} onChange={editForm} />
          <SweepAxisSelector axisIndex={1} onChange={editForm} />
        </fieldset>
        <div class="row toolbar start">
          <fieldset disabled={isLocked}>
            {renderCountSelect("seeds", [1, 2, 3, 4, 6, 8, 12, 16, 32])}
            {renderCountSelect("epochs", [10, 30, 100, 200, 500, 1000, 2000])}
            <div class="options">
              {renderCheckbox("sweep-resample", form.value.resample, (resample) =>
                editForm({ resample }),
              )}
              {canAddValidation &&
                renderCheckbox("sweep-hold-out", addsValidation.value, (value) => {
                  addsValidation.value = value;
                  selectSweep(null);
                })}
            </div>
          </fieldset>
          <span class="secondary-text" role="status">
            {t(report ? `sweep-${report.status}` : "sweep-explained")}
          </span>
          {report?.status === "paused" &&
            renderButton(t("sweep-resume"), () => sendAction(report.id, "resume"))}
          {isRunning && (
            <progress class="align-end" value={report.progress} aria-label={t("sweep-running")} />
          )}
          {isRunning
            ? renderButton(t("sweep-cancel"), () => sendAction(report.id, "cancel"))
            : renderButton(
                t("sweep-start", { runs: runCount }),
                () => startSweep(),
                "primary align-end",
              )}
        </div>
        {listItems.length > 0 && (
          <fieldset class="stored" disabled={isRunning}>
            <Select
              label={t("sweep-stored")}
              value={selectedSweep?.id ?? null}
              options={[null, ...listItems.map(({ id }) => id)]}
              formatOption={(id) => {
                const listItem = listItems.find((item) => item.id === id);
                return listItem
                  ? describeSweep(listItem)
                  : t("sweep-earlier", { count: listItems.length });
              }}
              onChange={selectSweep}
            />
            {selectedSweep && (
              <ConfirmButton
                key={selectedSweep.id}
                icon={Trash2}
                label={t("delete")}
                warning={t("delete-permanently")}
                onConfirm={() => runAction(() => deleteSweep(selectedSweep.id))}
              />
            )}
            {selectedSweep && !selectedSweep.is_current && (
              <span class="secondary-text">
                {t(
                  sourceSweepIds.get(networkId) === selectedSweep.id
                    ? "sweep-origin"
                    : "sweep-other",
                )}
              </span>
            )}
          </fieldset>
        )}
      </div>
      {pollingError ? <ErrorAlert text={pollingError} /> : errorAlert}
      {isLoading && <div class="sweep-placeholder" aria-busy />}
      {report && (
        <SweepResults
          key={report.id}
          report={report}
          isResampled={form.value.resample}
          validationButton={
            canAddValidation &&
            selectedSweep?.is_current &&
            renderButton(t("sweep-add-validation"), () => startSweep(true))
          }
          onOpen={(runIndex) => isPending || runAction(() => openRun(report.id, runIndex))}
        />
      )}
    </Dialog>
  );
}
