/** The step's task, and the status of each goal condition. */
import { effect, useSignal } from "@preact/signals";
import { Check, Circle } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, api, readBody, reconnectionCount, type Schemas } from "../../api/client";
import { loadInput, saveInput } from "../../api/userStorage";
import { createDraftCount, NumberInput } from "../../components/NumberInput";
import { ErrorAlert } from "../../components/useAction";
import { formatPercent, formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import type { LessonPanelProps } from "./lessonContext";
import { StepTask } from "./StepContent";

const CHECK_INTERVAL_MILLISECONDS = 400;
const RETRY_DELAY_MILLISECONDS = 3000;
export const FRACTION_FACTS = ["train_accuracy", "validation_accuracy", "test_accuracy", "marks"];
const NAMED_FACTS = ["optimizer", "schedule", "init"];

function formatFact(fact: string, value: Schemas["ConditionResult"]["value"]): string {
  if (typeof value === "number")
    return FRACTION_FACTS.includes(fact) ? formatPercent(value) : formatTrimmed(value, 3);
  return value && NAMED_FACTS.includes(fact) ? t(`${fact}-${value}`) : (value ?? "–");
}

const draftCount = createDraftCount();

interface CheckState {
  findings: Schemas["ConditionResult"][];
  checkedAnswer?: number | null;
  hasFailed?: boolean;
}

interface Props extends Omit<LessonPanelProps, "isRestartable"> {
  step: Schemas["Step"];
  onMet: () => void;
}

export function StepGoal({ stepId, step, buildAttempt, onMet }: Props) {
  const answerKey = `answer.${stepId.id}.${stepId.step}`;
  const answer = useSignal(loadInput<number>(answerKey));
  const [{ findings, checkedAnswer, hasFailed }, setCheckState] = useState<CheckState>({
    findings: [],
  });
  const clickCount = useSignal(0);
  useEffect(() => {
    if (step.done) return;
    let [body, timer, isActive]: [Schemas["GoalAttempt"], number, boolean] = [{}, 0, true];
    let retryTimer = 0;
    async function checkGoal() {
      clearTimeout(retryTimer);
      const sentBody = body;
      const options = { params: { path: stepId }, body };
      let hasFailed = false;
      const result = await readBody(
        api.POST("/api/v1/lessons/{id}/steps/{step}/check", options),
      ).catch((error) => {
        // The page already reports invalid input.
        hasFailed = !(error instanceof ApiError && [404, 422].includes(error.status));
        return null;
      });
      if (!isActive) return;
      setCheckState({
        findings: result?.findings ?? [],
        checkedAnswer: sentBody.answer,
        hasFailed,
      });
      if (result?.met) onMet();
      // The request of `onMet` can fail too. If it succeeds, the cleanup cancels both timers.
      if (hasFailed || result?.met)
        retryTimer = setTimeout(() => clickCount.value++, RETRY_DELAY_MILLISECONDS);
      timer = sentBody === body ? 0 : setTimeout(checkGoal, CHECK_INTERVAL_MILLISECONDS);
    }
    const dispose = effect(() => {
      void [clickCount.value, reconnectionCount.value]; // A change of either repeats the check.
      body = { ...buildAttempt(), answer: answer.value };
      timer ||= setTimeout(checkGoal);
    });
    return () => {
      isActive = false;
      dispose();
      clearTimeout(timer);
      clearTimeout(retryTimer);
    };
  }, [stepId, buildAttempt, answer, clickCount, onMet, step.done]);

  const isChecked = answer.value !== null && answer.value === checkedAnswer && !draftCount.value;
  const isIncorrect = isChecked && findings.some(({ fact, met }) => fact === "answer" && !met);
  const visibleConditions = findings.filter(
    ({ fact }) => !["answer", "way", "status"].includes(fact),
  );
  return (
    <StepTask task={step.task} isVisible={step.has_goal || hasFailed}>
      {step.wants_answer && !step.done && (
        <div class="row">
          <NumberInput
            label={t("your-answer")}
            displayValue={String(answer.value ?? "")}
            draftCount={draftCount}
            isSaved
            onChange={(value) => {
              answer.value = value;
              saveInput(answerKey, value);
            }}
          />
          <button type="button" onClick={() => clickCount.value++}>
            {t("check-answer")}
          </button>
          <span class="answer-feedback" role="status">
            {isIncorrect && t("answer-incorrect")}
          </span>
        </div>
      )}
      <ErrorAlert text={hasFailed && !step.done ? t("check-failed") : undefined} />
      {step.done && visibleConditions.length > 0 && (
        <p class="secondary-text">{t("goal-met-values")}</p>
      )}
      <ul>
        {visibleConditions.map(({ fact, value, met }) => (
          <li key={fact} class={met ? "met" : undefined}>
            {met ? (
              <Check size={14} aria-label={t("verdict-right")} />
            ) : (
              <Circle size={14} aria-hidden />
            )}
            {t(`fact-${fact}`)}
            <b class="align-end">{formatFact(fact, value)}</b>
          </li>
        ))}
      </ul>
    </StepTask>
  );
}
