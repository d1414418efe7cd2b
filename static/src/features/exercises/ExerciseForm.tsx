import { signal } from "@preact/signals";
import { Check, CornerDownRight, Microscope, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { ApiError, api, buildIdParams, readBody, type Schemas } from "../../api/client";
import { useSavedNumbers } from "../../api/userStorage";
import { ConfirmButton } from "../../components/ConfirmButton";
import { AssignmentBanners } from "../../components/inbox/lazyInbox";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { createDraftCount, NumberInput } from "../../components/NumberInput";
import { useAction } from "../../components/useAction";
import { ignoreSecondClick } from "../../lib/events";
import { language, t } from "../../lib/i18n";
import { LessonLayout } from "../lessons/LessonLayout";
import { lessonStep } from "../lessons/lessonContext";
import { goToStep, openStep } from "../lessons/navigation";
import { Grid, NumberGrid, ProblemStatement, QuestionList } from "./ExerciseSheet";

type Question = Schemas["Question"];

const exercise = signal<Schemas["Exercise"] | null>(null);
const draftCount = createDraftCount();
const ICONS = { right: Check, follows: CornerDownRight, wrong: X, blank: X };

function buildLessonAttempt() {
  void exercise.value;
  return {};
}

export function ExerciseForm({ exerciseId }: { exerciseId: string }) {
  const { runAction, isPending, errorAlert } = useAction();
  const savedAnswers = useSavedNumbers(`exercise.${exerciseId}`, "localStorage");
  const enteredValues = savedAnswers.numbers;
  const lang = language.value;
  useEffect(() => {
    void lang;
    runAction(async () => {
      try {
        exercise.value = await readBody(
          api.GET("/api/v1/exercises/{id}", buildIdParams(exerciseId)),
        );
      } catch (error) {
        // A lesson's link from someone else does not name this user's exercise.
        if (!(lessonStep && error instanceof ApiError && error.status === 404)) throw error;
        location.replace(await openStep(lessonStep));
      }
    });
  }, [runAction, exerciseId, lang]);
  if (!exercise.value)
    return <main class="lesson-index">{isPending ? <LoadingIndicator /> : errorAlert}</main>;

  const { id, kind, marks, score, problem, assignment } = exercise.value;
  const getCells = ({ rows, columns }: Question, index: number) =>
    Array.from({ length: rows * columns }, (_, cell) => `${index},${cell}`);
  const answers = problem.questions.map((question, index) =>
    getCells(question, index).map((key) => enteredValues[key] ?? null),
  );
  const blankCount = answers.flat().filter((value) => value === null).length;

  async function submitAnswers() {
    if (draftCount.value) throw new Error(t("fix-fields"));
    exercise.value = await readBody(
      api.POST("/api/v1/exercises/{id}/answers", { ...buildIdParams(id), body: { answers } }),
    ).catch(async (error) => {
      // Another tab, or a request whose response was lost, may have handed it in.
      const stored = await readBody(api.GET("/api/v1/exercises/{id}", buildIdParams(id)));
      if (!stored.marks) throw error;
      return stored;
    });
    savedAnswers.clearNumbers();
  }
  async function createNextExercise() {
    if (lessonStep) return goToStep(lessonStep, true); // The step may have its own network.
    const nextExercise = await readBody(api.POST("/api/v1/exercises", { body: { kind } }));
    location.assign(`?exercise=${nextExercise.id}`);
  }
  async function openInMicroscope() {
    const network = await readBody(api.POST("/api/v1/exercises/{id}/network", buildIdParams(id)));
    location.assign(`./?network=${network.id}&show=a&stage=z-1`);
  }

  const renderInputs = (question: Question, index: number) => (
    <Grid columns={question.columns}>
      {getCells(question, index).map((key, cell) => {
        const setValue = (value: number | null) => savedAnswers.setNumber(key, value);
        const label = t(`asked-${question.asked}`, { layer: question.layer, cell: cell + 1 });
        return (
          <NumberInput
            key={key}
            label={label}
            displayValue={String(enteredValues[key] ?? "")}
            draftCount={draftCount}
            isSaved
            onChange={setValue}
            onClear={() => setValue(null)}
          />
        );
      })}
    </Grid>
  );
  return (
    <LessonLayout buildAttempt={buildLessonAttempt}>
      <main class="exercise">
        <section class="card">
          <h2>{t(`exercise-${problem.template && kind === "sigmoid" ? "backward" : kind}`)}</h2>
          {!lessonStep && (
            <AssignmentBanners
              content="exercise"
              target={kind}
              assignmentId={assignment}
              isDone={marks !== null}
            />
          )}
          <ProblemStatement problem={problem} />
          <QuestionList
            questions={problem.questions}
            renderAnswer={(question, index) =>
              marks ? (
                <GradedAnswer mark={marks[index]} columns={question.columns} />
              ) : (
                renderInputs(question, index)
              )
            }
          />
          {errorAlert}
          <div class="row toolbar">
            <span role="status">
              {score === null ? (
                <span class="secondary-text">{t("submit-once-hint", { blanks: blankCount })}</span>
              ) : (
                <b id="score">{t("score", { percent: Math.round(100 * score) })}</b>
              )}
            </span>
            {marks ? (
              <>
                <button
                  type="button"
                  class="align-end"
                  onClick={ignoreSecondClick(() => runAction(openInMicroscope))}
                >
                  <Microscope size={16} aria-hidden />
                  {t("open-in-microscope")}
                </button>
                <button
                  type="button"
                  hidden={assignment !== null}
                  onClick={ignoreSecondClick(() => runAction(createNextExercise))}
                >
                  {t("another-exercise")}
                </button>
              </>
            ) : (
              <span class="align-end">
                <ConfirmButton
                  class="primary"
                  label={t("submit-answers")}
                  warning={
                    blankCount && !draftCount.value
                      ? t("submit-blanks-warning", { blanks: blankCount })
                      : null
                  }
                  onConfirm={() => isPending || runAction(submitAnswers)}
                />
              </span>
            )}
          </div>
        </section>
      </main>
    </LessonLayout>
  );
}

function GradedAnswer({ mark, columns }: { mark: Schemas["Mark"]; columns: number }) {
  const { verdict, given: submittedValues, solution, message } = mark;
  const Icon = ICONS[verdict];
  return (
    <span class={`graded ${verdict}`}>
      <NumberGrid values={submittedValues.map((value) => value ?? Number.NaN)} columns={columns} />
      <Icon size={16} aria-label={t(`verdict-${verdict}`)} />
      {verdict !== "right" && (
        <span class="solution">
          <NumberGrid values={solution} columns={columns} />
          <span class="secondary-text">
            {message && verdict === "follows"
              ? t("verdict-repeated")
              : (message ?? t(`verdict-${verdict}`))}
          </span>
        </span>
      )}
    </span>
  );
}
