/** The list of lessons and of exercises. */

import { Check, PencilLine, Printer } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api, readBody, type Schemas } from "../../api/client";
import { currentUser, loadCurrentUser } from "../../api/currentUser";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { useAction } from "../../components/useAction";
import { EXERCISE_KINDS, type ExerciseKind } from "../../features/exercises/ExerciseSheet";
import { goToStep } from "../../features/lessons/navigation";
import { language, t } from "../../lib/i18n";
import { getPageUrl } from "../../lib/pageUrl";

export function LessonIndex() {
  const [lessons, setLessons] = useState<Schemas["LessonListItem"][]>([]);
  const [fileIssues, setFileIssues] = useState<Schemas["LessonFileIssue"][]>([]);
  const [exercises, setExercises] = useState<Schemas["ExerciseListItem"][]>([]);
  const { runAction, isPending, errorAlert } = useAction();
  const lang = language.value;
  useEffect(() => {
    runAction(async () => {
      const loadedLessons = await readBody(
        api.GET("/api/v1/lessons", { params: { query: { lang } } }),
      );
      if (location.search === "?start") {
        history.replaceState(null, "", getPageUrl("lessons"));
        return goToStep({ id: loadedLessons[0].id, step: loadedLessons[0].next_step });
      }
      setLessons(loadedLessons);
      setExercises(await readBody(api.GET("/api/v1/exercises")));
      await loadCurrentUser();
      if (!IS_SITE && currentUser.value?.role === "teacher")
        setFileIssues(await readBody(api.GET("/api/v1/lesson-problems")));
    });
  }, [runAction, lang]);

  async function startPractice(kind: ExerciseKind) {
    location.assign(
      `?exercise=${(await readBody(api.POST("/api/v1/exercises", { body: { kind } }))).id}`,
    );
  }
  if (!lessons.length)
    return <main class="lesson-index">{isPending ? <LoadingIndicator /> : errorAlert}</main>;
  const nextLesson = lessons.find(({ done, steps }) => done < steps);
  return (
    <main class="lesson-index">
      <div class="row toolbar">
        <h2>{t("course-title")}</h2>
        {!IS_SITE && currentUser.value?.role === "teacher" && (
          <a class="button align-end" href="?edit">
            <PencilLine size={16} aria-hidden />
            {t("write-lessons")}
          </a>
        )}
      </div>
      <p>{t("course-explained")}</p>
      {errorAlert}
      {fileIssues.map(({ file, line, message }) => (
        <p key={`${file}${line}${message}`} class="error-message">
          {t("lesson-file-issue", { file, line, message })}
        </p>
      ))}
      <ol class="lessons">
        {lessons.map((lesson, index) => {
          const { id, title, summary, done, steps, next_step } = lesson;
          return (
            <li key={id} class="card">
              <span class={done === steps ? "number done" : "number"}>
                {done === steps ? <Check size={18} aria-label={t("lesson-done")} /> : index + 1}
              </span>
              <h3>{title}</h3>
              <p>{summary}</p>
              <div class="row">
                <progress value={done} max={steps} aria-hidden />
                <span class="secondary-text">{t("steps-done", { done, steps })}</span>
                <button
                  type="button"
                  class={lesson === nextLesson ? "primary align-end" : "align-end"}
                  onClick={() => runAction(() => goToStep({ id, step: next_step }))}
                >
                  {t(done === steps ? "repeat-lesson" : done ? "continue-lesson" : "begin")}
                </button>
              </div>
            </li>
          );
        })}
      </ol>
      <div class="row toolbar">
        <h2>{t("exercises")}</h2>
        {currentUser.value?.role === "teacher" && (
          <a class="button align-end" href="?worksheets">
            <Printer size={16} aria-hidden />
            {t("worksheets")}
          </a>
        )}
      </div>
      <ul class="lessons">
        {EXERCISE_KINDS.map((kind) => (
          <li key={kind} class="card">
            <h3>{t(`exercise-${kind}`)}</h3>
            <p>{t(`exercise-${kind}-summary`)}</p>
            <GradedExercises exercises={exercises.filter((exercise) => exercise.kind === kind)} />
            <button type="button" onClick={() => runAction(() => startPractice(kind))}>
              {t("practise-one")}
            </button>
          </li>
        ))}
      </ul>
    </main>
  );
}

function GradedExercises({ exercises }: { exercises: Schemas["ExerciseListItem"][] }) {
  const graded = exercises.filter(({ score }) => score !== null);
  if (!graded.length) return null;
  return (
    <p class="graded-exercises">
      {t("graded-exercises")}
      {graded.map(({ id, score }) => (
        <a key={id} href={`?exercise=${id}`}>
          {Math.round(100 * (score ?? 0))}%
        </a>
      ))}
    </p>
  );
}
