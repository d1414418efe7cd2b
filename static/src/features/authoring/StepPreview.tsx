/** The selected step, drawn with the components that students get. */
import { Circle, ExternalLink } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { SegmentedControl } from "../../components/controls";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { ProblemStatement } from "../exercises/ExerciseSheet";
import { goToStep } from "../lessons/navigation";
import { StepContent, StepTask } from "../lessons/StepContent";
import * as editor from "./editorState";
import { formatFactName } from "./GoalFields";
import { asMapping, readLesson } from "./lessonDocument";
import { ScreenPreview } from "./ScreenPreview";

type Preview = Schemas["LessonPreview"] & { source: string };

export function StepPreview() {
  const [isDone, setDone] = useState(true);
  const { runAction, isPending, errorAlert } = useAction();
  const result = editor.preview.result.value;
  // While the source is invalid, the last valid preview stays, and is labelled as out of date.
  const lastValidRef = useRef<Preview>(null);
  if (result?.lesson) lastValidRef.current = result;
  const preview = lastValidRef.current;
  const isStale = preview !== result;
  const index = editor.stepIndex.value;
  const [step, problem] = [preview?.lesson?.steps[index], preview?.problems[index]];
  const stepFields = useMemo(() => readLesson(preview?.source ?? "")?.steps, [preview])?.[index];
  const savedId = editor.isDirty.value ? undefined : editor.savedFile.value?.id;
  return (
    <section class="step-preview" aria-labelledby="preview-title">
      <div class="row toolbar">
        <h3 id="preview-title">{t("editor-preview")}</h3>
        <SegmentedControl
          label={t("editor-preview")}
          value={isDone}
          options={[false, true]}
          formatOption={(option) => t(option ? "editor-preview-done" : "editor-preview-start")}
          onChange={setDone}
        />
        <button
          type="button"
          class="align-end"
          title={savedId ? undefined : t("editor-try-hint")}
          disabled={!savedId || !step || isPending}
          onClick={() =>
            runAction(() => goToStep({ id: savedId ?? "", step: step?.id ?? "" }, true))
          }
        >
          <ExternalLink size={15} aria-hidden />
          {t("editor-try")}
        </button>
      </div>
      {errorAlert}
      {(isStale || (result && !result.lesson)) && (
        <p class="error-message">{t("editor-preview-stale")}</p>
      )}
      {step && (
        <div class="card lesson-panel">
          <div class="body">
            <StepContent
              step={isDone ? step : { ...step, done: false, right: null, because: null }}
            >
              <StepTask task={step.task} isVisible={step.has_goal}>
                <ul>
                  {Object.keys(asMapping(stepFields?.goal)).map((fact) => (
                    <li key={fact}>
                      <Circle size={14} aria-hidden />
                      {formatFactName(fact)}
                    </li>
                  ))}
                </ul>
              </StepTask>
            </StepContent>
          </div>
        </div>
      )}
      {problem ? (
        <ProblemStatement problem={problem} />
      ) : (
        step && stepFields && <ScreenPreview step={step} fields={stepFields} />
      )}
    </section>
  );
}
