/** Who has opened an item, and for an assignment each student's submissions and extension. */
import { ArrowLeft, Pencil } from "lucide-preact";
import { useCallback, useState } from "preact/hooks";
import { api, buildIdParams, readBody, type Schemas } from "../../api/client";
import { useRequestState } from "../../api/requestState";
import { usePolling } from "../../api/usePolling";
import { Field } from "../../components/controls";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { ErrorAlert } from "../../components/useAction";
import { ignoreSecondClick } from "../../lib/events";
import { formatScore } from "../../lib/format";
import { t } from "../../lib/i18n";
import { formatTime } from "../../lib/time";
import { ScrollingTable } from "./ScrollingTable";
import { TermsForm } from "./TermsForm";

type Recipient = Schemas["Recipient"];

interface Props {
  code: string;
  item: Schemas["SentItem"];
  onChange: () => void;
  onBack: () => void;
}

export function RecipientList({ code, item, onChange, onBack }: Props) {
  const { id, due_at, max_attempts } = item;
  const fetchRecipients = useCallback(
    () =>
      readBody(api.GET("/api/v1/classes/{code}/inbox/{id}", { params: { path: { code, id } } })),
    [code, id],
  );
  const { value: recipients, errorMessage, refresh } = usePolling(fetchRecipients, 4);
  const [edited, setEdited] = useState<"assignment" | Recipient | null>(null);
  const [filter, setFilter] = useState("");
  const isAssignment = item.kind === "assignment";
  function closeForm() {
    setEdited(null);
    refresh();
    onChange();
  }
  const formProps = { submitLabel: t("save"), onCancel: closeForm };

  if (edited === "assignment")
    return (
      <TermsForm
        {...formProps}
        terms={item}
        defaultLimitText={t("no-limit")}
        onSave={(terms, { title }) =>
          api
            .PATCH("/api/v1/classes/{code}/assignments/{id}", {
              params: { path: { code, id } },
              body: { ...terms, title },
            })
            .then(closeForm)
        }
      >
        <Field label={t("title-field")}>
          <input class="text" name="title" required maxLength={100} defaultValue={item.title} />
        </Field>
      </TermsForm>
    );
  const termsText = [
    due_at ? t("due", { time: formatTime(due_at) }) : t("no-due-time"),
    max_attempts ? t("attempt-count", { count: max_attempts }) : t("unlimited-attempts"),
  ].join(" · ");
  if (edited)
    return (
      <TermsForm
        {...formProps}
        terms={edited.extension}
        defaultLimitText={String(max_attempts ?? t("no-limit"))}
        onSave={(body) =>
          api
            .PUT("/api/v1/classes/{code}/assignments/{id}/extensions/{student}", {
              params: { path: { code, id, student: edited.id } },
              body,
            })
            .then(closeForm)
        }
      >
        <p>
          <b>{t("extension-for", { name: edited.name })}</b>{" "}
          {t("extension-explained", { terms: termsText })}
        </p>
      </TermsForm>
    );

  const hasTerms = Boolean(due_at || max_attempts);
  const headings = [
    "student-id",
    "nickname",
    "opened-column",
    ...(isAssignment ? ["mark-column", "submissions-column"] : []),
  ].map((name) => t(name));
  const matches = ({ name, student_id }: Recipient) =>
    `${student_id ?? ""} ${name}`.toLowerCase().includes(filter.trim().toLowerCase());
  return (
    <>
      <div class="row toolbar">
        <button type="button" onClick={onBack}>
          <ArrowLeft size={16} aria-hidden />
          {t("all-items")}
        </button>
        {isAssignment && (
          <button
            type="button"
            title={t("edit-assignment")}
            onClick={() => setEdited("assignment")}
          >
            {termsText}
            <Pencil size={14} aria-hidden />
          </button>
        )}
        <input
          class="text student-filter align-end"
          type="search"
          aria-label={t("find-student")}
          placeholder={t("find-student")}
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </div>
      <ErrorAlert text={errorMessage} />
      {!recipients && !errorMessage && <LoadingIndicator />}
      {recipients && (
        <ScrollingTable headings={hasTerms ? [...headings, t("extension-column")] : headings}>
          {recipients.filter(matches).map((recipient) => (
            <tr key={recipient.id}>
              <td>{recipient.student_id}</td>
              <th scope="row">{recipient.name}</th>
              <td>{t(recipient.opened ? "has-opened" : "has-not-opened")}</td>
              {isAssignment && (
                <>
                  <td>{recipient.mark !== null && <b>{formatScore(recipient.mark)}</b>}</td>
                  <SubmissionsCell submissions={recipient.submissions} />
                </>
              )}
              {hasTerms && (
                <td>
                  <button type="button" class="link" onClick={() => setEdited(recipient)}>
                    {describeExtension(recipient) || t("extend")}
                  </button>
                </td>
              )}
            </tr>
          ))}
        </ScrollingTable>
      )}
    </>
  );
}

function describeExtension({ extension: { due_at, max_attempts } }: Recipient): string {
  return [
    due_at && formatTime(due_at, false),
    max_attempts && t("attempt-count", { count: max_attempts }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A click gives links, because a browser blocks a tab that opens after a request. */
function SubmissionsCell({ submissions }: { submissions: Schemas["Submission"][] }) {
  const request = useRequestState<Schemas["WorkLink"][]>();
  const [selectedId, setSelectedId] = useState("");
  function selectSubmission(id: string) {
    if (id === selectedId && request.status.value !== "failed") return;
    setSelectedId(id);
    request.runRequest(() =>
      readBody(api.POST("/api/v1/submissions/{id}/open", buildIdParams(id))),
    );
  }
  const links = request.status.value === "current" ? request.value.value : null;
  return (
    <td>
      <div class="submissions">
        {submissions.map(({ id, created, score, late }) => (
          <button
            key={id}
            type="button"
            class={late ? "late" : undefined}
            aria-pressed={id === selectedId}
            onClick={ignoreSecondClick(() => selectSubmission(id))}
          >
            {[formatScore(score), formatTime(created, false), late && t("late")]
              .filter(Boolean)
              .join(" · ")}
          </button>
        ))}
      </div>
      <div class="submissions" role="status">
        {request.status.value === "pending" && t("opening-submission")}
        {links?.length === 0 && t("submission-no-networks")}
        {links?.map(({ title, address }) => (
          <a key={address} href={address} target="_blank" rel="noopener">
            {title}
          </a>
        ))}
      </div>
      <ErrorAlert text={request.error.value?.message} />
    </td>
  );
}
