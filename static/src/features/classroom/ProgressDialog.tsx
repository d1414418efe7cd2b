/** Each student's lesson progress, and the most common mistakes. */
import { Download, Printer } from "lucide-preact";
import { useCallback } from "preact/hooks";
import "../lessons/messages";
import { api, readBody } from "../../api/client";
import { usePolling } from "../../api/usePolling";
import { Dialog } from "../../components/Dialog";
import { ResultView } from "../../components/ResultView";
import { useAction } from "../../components/useAction";
import { saveResponse } from "../../lib/download";
import { t } from "../../lib/i18n";
import { EXERCISE_KINDS } from "../exercises/ExerciseSheet";
import { buildClassParams, type ClassDialogProps } from "./classes";

export function ProgressDialog({ classSummary: { code }, onClose }: ClassDialogProps) {
  const fetchProgress = useCallback(
    () => readBody(api.GET("/api/v1/classes/{code}/progress", buildClassParams({ code }))),
    [code],
  );
  const { value: progress, errorMessage } = usePolling(fetchProgress, 4);
  const { lessons = [], students = [], mistakes = [] } = progress ?? {};
  const { runAction, errorAlert } = useAction();
  const downloadMarks = () =>
    saveResponse(
      api.GET("/api/v1/classes/{code}/marks", { ...buildClassParams({ code }), parseAs: "blob" }),
    );
  return (
    <Dialog wide title={t("progress")} onClose={onClose}>
      <ResultView
        state={errorMessage ? "failed" : progress ? "current" : "pending"}
        message={errorMessage}
      >
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region needs keyboard focus */}
        <div class="leaderboard progress" tabIndex={0}>
          <table>
            <thead>
              <tr>
                <th>{t("nickname")}</th>
                {lessons.map(({ id, title }, index) => (
                  <th key={id} title={title}>
                    {index + 1}
                  </th>
                ))}
                {EXERCISE_KINDS.map((kind) => (
                  <th key={kind}>{t(`exercise-${kind}`)}</th>
                ))}
                <th>{t("last-step")}</th>
              </tr>
            </thead>
            <tbody>
              {students.map(({ name, done, marks, at: lastStep }, row) => (
                <tr key={row}>
                  <th scope="row">{name}</th>
                  {lessons.map(({ id, steps }, index) => (
                    <td key={id} class={done[index] === steps ? "completed" : undefined}>
                      {done[index] ? `${done[index]}/${steps}` : "·"}
                    </td>
                  ))}
                  {EXERCISE_KINDS.map((kind) => (
                    <td key={kind}>{kind in marks ? `${Math.round(100 * marks[kind])}%` : "·"}</td>
                  ))}
                  <td class="secondary-text">{lastStep}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        <h3>{t(mistakes.length ? "common-mistakes" : "no-mistakes")}</h3>
        {mistakes.map(({ mistake, message, students: count }) => (
          <p key={mistake}>
            <b>{t("student-count", { count })}</b> {message}
          </p>
        ))}
      </ResultView>
      {errorAlert}
      <div class="row toolbar">
        <a class="button" href={`lessons?worksheets=${students.length}`}>
          <Printer size={16} aria-hidden />
          {t("worksheets")}
        </a>
        <button type="button" class="primary align-end" onClick={() => runAction(downloadMarks)}>
          <Download size={16} aria-hidden />
          {t("grades-csv")}
        </button>
      </div>
    </Dialog>
  );
}
