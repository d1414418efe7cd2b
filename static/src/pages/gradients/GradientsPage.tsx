import { batch } from "@preact/signals";
import { Menu, SegmentedControl } from "../../components/controls";
import { Header } from "../../components/Header";
import { createDraftCount, NumberInput } from "../../components/NumberInput";
import { ResultView } from "../../components/ResultView";
import { AutodiffView } from "../../features/gradients/AutodiffView";
import { GradientCheckView } from "../../features/gradients/GradientCheckView";
import { GraphComparisonView } from "../../features/gradients/GraphComparisonView";
import { MethodComparison } from "../../features/gradients/MethodComparison";
import { NumericalView } from "../../features/gradients/NumericalView";
import { SymbolicView } from "../../features/gradients/SymbolicView";
import {
  derivatives,
  EXAMPLES,
  error,
  evaluationPoint,
  formulaText,
  requestStatus,
  selectedVariable,
  TABS,
  tab,
  variable,
  variables,
} from "../../features/gradients/store";
import { TrainingStepView } from "../../features/gradients/TrainingStepView";
import { FormulaInput } from "../../features/labs/FormulaInput";
import { FormulaPreview } from "../../features/labs/FormulaPreview";
import { isLabControlVisible } from "../../features/labs/visibility";
import { LessonLayout } from "../../features/lessons/LessonLayout";
import { formatTrimmed, subscriptDigits } from "../../lib/format";
import { t } from "../../lib/i18n";

const VIEWS = {
  automatic: AutodiffView,
  graphs: GraphComparisonView,
  symbolic: SymbolicView,
  numerical: NumericalView,
};

const draftCount = createDraftCount();
const buildLessonAttempt = () => ({
  derivatives: { expression: formulaText.value, at: evaluationPoint.value, default: 1 },
});

export function GradientsPage() {
  const explanation = derivatives.value?.explanation;
  const View = tab.value === "network" || tab.value === "step" ? null : VIEWS[tab.value];
  const NetworkView = tab.value === "step" ? TrainingStepView : GradientCheckView;
  // A lesson step about the training step has no use for the formula.
  const hasFormula = tab.value !== "step" || isLabControlVisible("tabs");
  const status = {
    state: draftCount.value ? "stale" : requestStatus.value,
    message: formulaText.value.trim() ? undefined : t("result-none"),
  } as const;
  return (
    <>
      <Header page="gradients" canPresent />
      <LessonLayout buildAttempt={buildLessonAttempt}>
        <main class={hasFormula ? "lab" : "lab without-formula"}>
          {hasFormula && <FormulaSection />}
          {hasFormula && (
            <section class="card" aria-label={t("methods")}>
              <header>
                <h2>{t("methods")}</h2>
              </header>
              <div class="body">
                <PointEditor />
                <ResultView {...status}>
                  {derivatives.value && <MethodComparison derivatives={derivatives.value} />}
                </ResultView>
                <p class="secondary-text fine-print">{t("formula-help")}</p>
              </div>
            </section>
          )}
          <section class="card" aria-label={t(`tab-${tab.value}`)}>
            <header>
              <SegmentedControl
                label={t("gradient-views")}
                value={tab.value}
                options={isLabControlVisible("tabs") ? TABS : [tab.value]}
                formatOption={(option) => t(`tab-${option}`)}
                onChange={(option) => {
                  tab.value = option;
                }}
              />
            </header>
            <div class="body">
              {View ? (
                <ResultView {...status}>
                  {explanation && <View explanation={explanation} />}
                </ResultView>
              ) : (
                <NetworkView />
              )}
            </div>
          </section>
        </main>
      </LessonLayout>
    </>
  );
}

function FormulaSection() {
  const selectExample = (name: string) =>
    batch(() => {
      [formulaText.value, evaluationPoint.value] = EXAMPLES[name];
    });
  return (
    <section class="card formula-section" aria-label={t("formula")}>
      <i>f =</i>
      <FormulaInput
        label={t("formula")}
        text={formulaText}
        readOnly={!isLabControlVisible("formula")}
      />
      {isLabControlVisible() && (
        <Menu
          label={t("lab-examples")}
          options={Object.keys(EXAMPLES)}
          formatOption={(name) => t(`lab-example-${name}`)}
          onChange={selectExample}
        />
      )}
      <FormulaPreview
        text={formulaText.value}
        state={requestStatus.value}
        latex={derivatives.value?.explanation?.latex}
        error={error.value}
        hint={t("type-formula")}
      />
    </section>
  );
}

function PointEditor() {
  return (
    <>
      <div class="row point" data-help="evaluation-point">
        {variables.value.map((name) => (
          <span class="row" key={name}>
            <i>{subscriptDigits(name)} =</i>
            <NumberInput
              label={name}
              draftCount={draftCount}
              displayValue={formatTrimmed(
                Object.hasOwn(evaluationPoint.value, name) ? evaluationPoint.value[name] : 1,
                8,
              )}
              onChange={(value) => {
                evaluationPoint.value = { ...evaluationPoint.value, [name]: value };
              }}
            />
          </span>
        ))}
      </div>
      {variables.value.length > 1 && (
        <div class="row">
          <span class="secondary-text" data-help="partial-derivative">
            {t("with-respect-to")}
          </span>
          <SegmentedControl
            label={t("with-respect-to")}
            value={variable.value}
            options={variables.value}
            formatOption={(name) => <i>{subscriptDigits(name)}</i>}
            onChange={(name) => {
              selectedVariable.value = name;
            }}
          />
        </div>
      )}
    </>
  );
}
