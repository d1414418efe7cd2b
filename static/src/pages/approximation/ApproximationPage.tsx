import { batch } from "@preact/signals";
import { Pencil } from "lucide-preact";
import { Menu } from "../../components/controls";
import { Header } from "../../components/Header";
import { getLogDomain, Plot } from "../../components/Plot";
import { ResultView } from "../../components/ResultView";
import { ApproximationControls } from "../../features/approximation/ApproximationControls";
import { SumPlot } from "../../features/approximation/SumPlot";
import {
  approximation,
  buildRequest,
  drawnPoints,
  drawnValues,
  epsilon,
  error,
  FUNCTIONS,
  formulaText,
  hasFunction,
  hasSum,
  method,
  network,
  requestStatus,
  startDrawing,
  termDraftCount,
  trainingError,
} from "../../features/approximation/store";
import { TermsPlot } from "../../features/approximation/TermsPlot";
import { FormulaInput } from "../../features/labs/FormulaInput";
import { FormulaPreview } from "../../features/labs/FormulaPreview";
import { isLabControlVisible } from "../../features/labs/visibility";
import { LessonLayout } from "../../features/lessons/LessonLayout";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { palette } from "../../lib/theme";

const buildLessonAttempt = () =>
  hasFunction.value && (method.value !== "train" || network.value)
    ? { approximation: buildRequest() }
    : {};

export function ApproximationPage() {
  const status = {
    state: termDraftCount.value ? "stale" : requestStatus.value,
    message: hasFunction.value ? undefined : t("result-none"),
  } as const;
  return (
    <>
      <Header page="approximation" canPresent />
      <LessonLayout buildAttempt={buildLessonAttempt}>
        <main class="lab approximation">
          <FormulaSection />
          <ApproximationControls />
          <div class="plots">
            <section class="card sum" aria-label={t("sum-title")}>
              <header>
                <h2>{t("sum-title")}</h2>
                <ErrorSummary />
              </header>
              <div class="body">
                <ResultView {...status}>
                  {" "}
                  <SumPlot />
                </ResultView>
              </div>
            </section>
            <section class="card" aria-label={t("terms-title")}>
              <header>
                <h2 data-help="sum-terms">{t("terms-title")}</h2>
              </header>
              <div class="body">
                <ResultView {...status}>
                  {" "}
                  <TermsPlot />
                </ResultView>
              </div>
            </section>
            <section class="card" aria-label={t("errors-title")}>
              <header>
                <h2 data-help="largest-error">{t("errors-title")}</h2>
              </header>
              <div class="body">
                <ResultView {...status}>
                  {" "}
                  <ErrorPlot />
                </ResultView>
              </div>
            </section>
          </div>
        </main>
      </LessonLayout>
    </>
  );
}

function stopDrawing() {
  drawnPoints.value = null;
}

function FormulaSection() {
  const selectFunction = (name: string) =>
    batch(() => {
      stopDrawing();
      formulaText.value = FUNCTIONS[name];
    });
  return (
    <section class="card formula-section" aria-label={t("formula")}>
      <i>f(x) =</i>
      <FormulaInput
        label={t("formula")}
        text={formulaText}
        placeholder={drawnValues.value ? t("drawn-function") : undefined}
        readOnly={!isLabControlVisible("formula")}
        onInput={stopDrawing}
      />
      {isLabControlVisible("formula") && (
        <Menu
          label={t("lab-examples")}
          options={Object.keys(FUNCTIONS)}
          formatOption={(name) => t(`function-${name}`)}
          onChange={selectFunction}
        />
      )}
      <button
        type="button"
        class="draw"
        hidden={!isLabControlVisible("formula")}
        onClick={() =>
          batch(() => {
            formulaText.value = "";
            startDrawing();
          })
        }
      >
        <Pencil size={15} aria-hidden />
        {t("draw-function")}
      </button>
      <FormulaPreview
        text={formulaText.value}
        state={requestStatus.value}
        latex={approximation.value?.latex}
        error={error.value ?? trainingError.value}
        hint={t(drawnValues.value ? "drawn-points" : "type-formula")}
      />
    </section>
  );
}

function ErrorSummary() {
  if (!approximation.value || termDraftCount.value) return null;
  if (!hasSum.value)
    return <p class="result-message align-end secondary-text">{t("not-trained")}</p>;
  const isWithinEpsilon = approximation.value.largest_error <= epsilon.value;
  return (
    <ResultView state={requestStatus.value}>
      <p class="result-message align-end">
        <span data-help="largest-error">{t("largest-error")}</span>{" "}
        <b id="largest-error">{formatNumber(approximation.value.largest_error, 3)}</b>
        <span class={isWithinEpsilon ? "verdict within-epsilon" : "verdict"}>
          {t(isWithinEpsilon ? "within-band" : "outside-band")}
        </span>
      </p>
    </ResultView>
  );
}

function ErrorPlot() {
  if (!approximation.value) return null;
  const { counts, constructed_errors, terms, largest_error } = approximation.value;
  const { foreground, accent, muted } = palette.value;
  const [low, high] = getLogDomain([...constructed_errors, largest_error, epsilon.value]);
  return (
    <Plot
      label={t("errors-title")}
      xLabel="m"
      axes={{
        xDomain: [0, 2],
        yDomain: [Math.max(low, high - 5), high],
        isLogX: true,
        isLogY: true,
      }}
      series={[
        { x: counts, y: constructed_errors, color: foreground, name: t("way-construct") },
        {
          x: [1, 100],
          y: [epsilon.value, epsilon.value],
          color: muted,
          dash: [5, 4],
          width: 1.25,
          name: "ε",
        },
        ...(hasSum.value
          ? [
              {
                x: [terms.length],
                y: [largest_error],
                color: accent,
                hasMarkers: true,
                name: t("your-sum"),
              },
            ]
          : []),
      ]}
    />
  );
}
