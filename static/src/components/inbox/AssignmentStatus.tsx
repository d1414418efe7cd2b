/** An assignment's terms and marks, as the server reports them to the student. */
import { api, buildIdParams } from "../../api/client";
import { ignoreSecondClick } from "../../lib/events";
import { formatScore } from "../../lib/format";
import { t } from "../../lib/i18n";
import { formatTime } from "../../lib/time";
import { ConfirmButton } from "../ConfirmButton";
import { useAction } from "../useAction";
import { hasAttemptLeft, type InboxItem, inbox, openItem, refreshInbox } from "./inboxState";

export function AssignmentStatus({ item }: { item: InboxItem }) {
  const { due_at, overdue, submissions, max_attempts, mark } = item;
  const lateScores = submissions.filter(({ late }) => late).map(({ score }) => score);
  return (
    <p class="assignment-status">
      {due_at && (
        <span class={overdue && mark === null ? "late" : undefined}>
          {t(overdue ? "was-due" : "due", { time: formatTime(due_at) })}
        </span>
      )}
      {mark !== null && <b>{t("mark", { score: formatScore(mark) })}</b>}
      {lateScores.length > 0 && (
        <span class="late">{t("late-score", { score: formatScore(Math.max(...lateScores)) })}</span>
      )}
      {!submissions.length && <span>{t("not-submitted")}</span>}
      {max_attempts && (
        <span>{t("attempts-left", { count: Math.max(0, max_attempts - submissions.length) })}</span>
      )}
    </p>
  );
}

/** Shown while a lesson has more steps done than were handed in. */
export function SubmitLessonButton({ item }: { item: InboxItem }) {
  const { runAction, isPending, errorAlert } = useAction();
  const { id, done_steps: done, steps, submissions, max_attempts } = item;
  if (!done || !steps || !hasAttemptLeft(item)) return null;
  if (submissions.some(({ score }) => score >= done / steps)) return null;
  const submit = () => api.POST("/api/v1/inbox/{id}/submit", buildIdParams(id)).then(refreshInbox);
  const isLastAttempt = submissions.length + 1 === max_attempts && done < steps;
  return (
    <>
      <ConfirmButton
        label={t("submit-steps", { done, steps })}
        warning={isLastAttempt ? t("last-attempt-warning") : null}
        onConfirm={() => isPending || runAction(submit)}
      />
      {errorAlert}
    </>
  );
}

export function OpenButton({
  item,
  isNewAttempt = false,
  label,
  isPrimary,
}: {
  item: InboxItem;
  isNewAttempt?: boolean;
  label: string;
  isPrimary?: boolean;
}) {
  const { runAction, errorAlert } = useAction();
  return (
    <>
      <button
        type="button"
        class={isPrimary ? "primary" : undefined}
        onClick={ignoreSecondClick(() => runAction(() => openItem(item.id, isNewAttempt)))}
      >
        {label}
      </button>
      {errorAlert}
    </>
  );
}

export function NewAttemptButton({ item }: { item: InboxItem }) {
  if (item.content !== "exercise" || !item.submissions.length || !hasAttemptLeft(item)) return null;
  return <OpenButton item={item} isNewAttempt label={t("new-attempt")} />;
}

export interface BannerProps {
  content: InboxItem["content"];
  /** The id of the lesson or challenge, or the kind of exercise. */
  target: string;
  /** For an exercise: its assignment, or null if it is practice. */
  assignmentId?: string | null;
  isDone?: boolean;
}

export function AssignmentBanners({ content, target, assignmentId, isDone }: BannerProps) {
  const items = inbox.value.value?.filter((item) =>
    assignmentId
      ? item.id === assignmentId
      : item.kind === "assignment" && item.content === content && item.target === target,
  );
  if (assignmentId && items?.length === 0)
    return <p class="assignment-banner">{t("assignment-withdrawn")}</p>;
  return items?.map((item) =>
    assignmentId === null ? (
      hasAttemptLeft(item) && (
        <div key={item.id} class="assignment-banner">
          {t("practice-sheet", { title: item.title })}
          <OpenButton item={item} label={t("open-assignment")} />
        </div>
      )
    ) : (
      <div key={item.id} class="assignment-banner">
        <b>{t("assignment-title", { title: item.title })}</b>
        <AssignmentStatus item={item} />
        <SubmitLessonButton item={item} />
        {isDone && <NewAttemptButton item={item} />}
      </div>
    ),
  );
}
