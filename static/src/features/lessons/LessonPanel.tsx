/** One lesson step: its text, prediction question, task and explanation. */

import { ArrowRight } from "lucide-preact";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { api, buildIdParams, readBody, type Schemas } from "../../api/client";
import { AssignmentBanners } from "../../components/inbox/lazyInbox";
import { useAction } from "../../components/useAction";
import { language, t } from "../../lib/i18n";
import { getPageUrl } from "../../lib/pageUrl";
import { visibleParts } from "../layout/visibility";
import { moveHandlers } from "./clicker";
import { isReadingStep, StepContent, StepTask } from "./StepContent";
import { StepGoal } from "./StepGoal";
import "./messages";
import type { LessonPanelProps } from "./lessonContext";
import { goToStep, type StepId } from "./navigation";

/** A step with nothing to answer is done once it is left. No `targetId` opens the list of lessons. */
async function leaveStep(path: StepId, step: Schemas["Step"], targetId?: string): Promise<void> {
  if (isReadingStep(step) && !step.done)
    await api.POST("/api/v1/lessons/{id}/steps/{step}/check", { params: { path }, body: {} });
  if (targetId) await goToStep({ id: path.id, step: targetId });
  else location.assign(getPageUrl("lessons"));
}

export function LessonPanel({ stepId, buildAttempt, isRestartable }: LessonPanelProps) {
  const [lesson, setLesson] = useState<Schemas["Lesson"] | null>(null);
  const { runAction, errorAlert } = useAction();
  const footerRef = useRef<HTMLElement>(null);
  const lang = language.value;
  const loadLesson = useCallback(
    () =>
      runAction(async () => {
        const { params } = buildIdParams(stepId.id);
        const loadedLesson = await readBody(
          api.GET("/api/v1/lessons/{id}", { params: { ...params, query: { lang } } }),
        );
        const step = loadedLesson.steps.find(({ id }) => id === stepId.step);
        if (!step) throw new Error(t("step-removed"));
        visibleParts.value = { panels: step.panels, controls: step.controls };
        setLesson(loadedLesson);
      }),
    [stepId, runAction, lang],
  );
  useEffect(() => void loadLesson(), [loadLesson]);

  const index = lesson?.steps.findIndex(({ id }) => id === stepId.step) ?? -1;
  const step = lesson?.steps[index];
  const stage = !step || isReadingStep(step) ? 0 : step.done ? 2 : Number(step.prediction !== null);
  useEffect(() => {
    const body = footerRef.current?.previousElementSibling;
    if (stage) body?.scrollTo({ top: body.scrollHeight });
    // On a phone the panel is above the page, and may be outside the viewport.
    if (stage === 2) footerRef.current?.scrollIntoView({ block: "nearest" });
  }, [stage]);
  useEffect(() => {
    moveHandlers.lessonStep = (offset) => {
      const target = lesson?.steps[index + offset];
      if (step && target) runAction(() => leaveStep(stepId, step, target.id));
      return target !== undefined;
    };
  }, [lesson, step, index, stepId, runAction]);
  if (!lesson || !step) return <aside class="card lesson-panel">{errorAlert}</aside>;

  const nextStep = lesson.steps[index + 1];
  const isFinished = step.done || isReadingStep(step);
  const navigateTo = (id: string, shouldReset = false) =>
    runAction(() => goToStep({ id: stepId.id, step: id }, shouldReset));
  const submitPrediction = (option: number) =>
    api
      .POST("/api/v1/lessons/{id}/steps/{step}/prediction", {
        params: { path: stepId },
        body: { option },
      })
      .then(loadLesson);
  return (
    <aside class="card lesson-panel" aria-label={lesson.title}>
      <header>
        <a href={getPageUrl("lessons")}>{lesson.title}</a>
        <span class="align-end step-indicators">
          {lesson.steps.map(({ id, title, done }) => (
            <button
              key={id}
              type="button"
              class={done ? "done" : undefined}
              title={title}
              aria-label={title}
              aria-current={id === stepId.step && "step"}
              onClick={() => navigateTo(id)}
            />
          ))}
        </span>
      </header>
      <div class="body">
        <AssignmentBanners content="lesson" target={lesson.id} isDone={step.done} />
        <StepContent step={step} onPredict={(option) => runAction(() => submitPrediction(option))}>
          {isReadingStep(step) ? (
            <StepTask task={step.task} />
          ) : (
            <StepGoal stepId={stepId} step={step} buildAttempt={buildAttempt} onMet={loadLesson} />
          )}
        </StepContent>
        {errorAlert}
      </div>
      <footer ref={footerRef}>
        <button
          type="button"
          class="borderless"
          hidden={!isRestartable}
          onClick={() => navigateTo(stepId.step, true)}
        >
          {t("restart-step")}
        </button>
        <button
          type="button"
          class={isFinished ? "primary align-end" : "borderless align-end"}
          onClick={() => runAction(() => leaveStep(stepId, step, nextStep?.id))}
        >
          {t(!isFinished ? "skip" : nextStep ? "next-step" : "finish-lesson")}
          <ArrowRight size={16} aria-hidden />
        </button>
      </footer>
    </aside>
  );
}
