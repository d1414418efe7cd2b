/** Everything that the teacher has sent, with unfinished assignments first. */
import {
  AssignmentStatus,
  NewAttemptButton,
  OpenButton,
  SubmitLessonButton,
} from "../../components/inbox/AssignmentStatus";
import { type InboxItem, inbox } from "../../components/inbox/inboxState";
import { ErrorAlert } from "../../components/useAction";
import { t } from "../../lib/i18n";

const MAX_TIME = 8e15;

function getSortKey({ kind, submissions, due_at }: InboxItem): number {
  if (kind !== "assignment" || submissions.length) return MAX_TIME + 1;
  return due_at ? Date.parse(due_at) : MAX_TIME;
}

export function InboxList() {
  const items = inbox.value.value?.toSorted((a, b) => getSortKey(a) - getSortKey(b));
  return (
    <section class="card">
      <h2>{t("inbox")}</h2>
      <ErrorAlert text={inbox.error.value?.message} />
      {items?.length === 0 && <p class="secondary-text">{t("inbox-empty")}</p>}
      <ul class="inbox" hidden={!items?.length}>
        {items?.map((item) => (
          <InboxRow key={item.id} item={item} />
        ))}
      </ul>
    </section>
  );
}

function InboxRow({ item }: { item: InboxItem }) {
  const { kind, title, content, opened } = item;
  return (
    <li>
      <div>
        <b>{title || t("unnamed")}</b> <span class="secondary-text">{t(`content-${content}`)}</span>
        {kind === "assignment" && <AssignmentStatus item={item} />}
      </div>
      <div class="row toolbar">
        <SubmitLessonButton item={item} />
        <NewAttemptButton item={item} />
        <OpenButton item={item} label={t("open")} isPrimary={!opened} />
      </div>
    </li>
  );
}
