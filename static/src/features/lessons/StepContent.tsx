/** A step's text, question, task and explanation, for students and for the editor's preview. */
import { Check } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Schemas } from "../../api/client";
import { t } from "../../lib/i18n";
import { LessonHtml } from "./LessonHtml";
import { NeuronFigure } from "./NeuronFigure";

type Step = Schemas["Step"];

/** True if the step has neither a question nor a goal. */
export const isReadingStep = (step: Step) => !step.has_goal && !step.options.length;

interface Props {
  step: Step;
  /** Without it, every option stays visible. */
  onPredict?: (option: number) => void;
  /** The task, which is shown once the question has been answered. */
  children: ComponentChildren;
}

export function StepContent({ step, onPredict, children }: Props) {
  const isAnswered = step.done || step.prediction !== null || !step.options.length;
  const verdictId =
    step.prediction === null
      ? "goal-met"
      : step.prediction === step.right
        ? "as-predicted"
        : "not-as-predicted";
  return (
    <>
      <h2>{step.title}</h2>
      {step.figure && <NeuronFigure />}
      {step.text && <LessonHtml block html={step.text} />}
      {step.options.length > 0 && (
        <fieldset class="prediction">
          <legend>
            <b>{t("predict")}</b> <LessonHtml html={step.question} />
          </legend>
          {step.options.map((option, index) => (
            <button
              key={index}
              type="button"
              class={index === step.right ? "correct" : undefined}
              aria-pressed={index === step.prediction}
              hidden={onPredict && isAnswered && index !== step.prediction && index !== step.right}
              disabled={isAnswered}
              onClick={() => onPredict?.(index)}
            >
              <LessonHtml html={option} />
              {index === step.right && (
                <Check class="align-end" size={16} aria-label={t("verdict-right")} />
              )}
            </button>
          ))}
        </fieldset>
      )}
      {isAnswered && children}
      <div role="status">
        {step.because !== null && !isReadingStep(step) && (
          <p class="explanation">
            <b>{t(verdictId)}</b> <LessonHtml html={step.because} />
          </p>
        )}
      </div>
    </>
  );
}

export function StepTask(props: {
  task: string;
  isVisible?: boolean;
  children?: ComponentChildren;
}) {
  if (!props.task && !props.isVisible) return null;
  return (
    <section class="goal">
      <p hidden={!props.task}>
        <b>{t("task-heading")}</b> <LessonHtml html={props.task} />
      </p>
      {props.children}
    </section>
  );
}
