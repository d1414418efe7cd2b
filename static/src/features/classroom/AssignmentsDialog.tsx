/** Everything that was sent to the class, and the gradebook. */
import { Download, Plus } from "lucide-preact";
import { useCallback, useState } from "preact/hooks";
import { api, readBody, type Schemas } from "../../api/client";
import { usePolling } from "../../api/usePolling";
import { Select } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { ErrorAlert, useAction } from "../../components/useAction";
import { saveResponse } from "../../lib/download";
import { ignoreSecondClick } from "../../lib/events";
import { t } from "../../lib/i18n";
import { formatTime } from "../../lib/time";
import { AssignmentForm } from "./AssignmentForm";
import { buildClassParams, type ClassDialogProps, type ClassSummary } from "./classes";
import { RecipientList } from "./RecipientList";
import { ScrollingTable } from "./ScrollingTable";

type SentItem = Schemas["SentItem"];

const GRADEBOOK_FORMATS = ["csv", "moodle", "canvas"] as const;

export function AssignmentsDialog({ classSummary, onClose }: ClassDialogProps) {
  const { code } = classSummary;
  const fetchItems = useCallback(
    () => readBody(api.GET("/api/v1/classes/{code}/inbox", buildClassParams({ code }))),
    [code],
  );
  const { value: items, errorMessage, refresh } = usePolling(fetchItems, 4);
  const [isCreating, setCreating] = useState(false);
  const [selectedId, setSelectedId] = useState("");
  const selectedItem = items?.find(({ id }) => id === selectedId);
  function showList() {
    setCreating(false);
    setSelectedId("");
    refresh();
  }
  const title = selectedItem
    ? selectedItem.title || t("unnamed")
    : t(isCreating ? "new-assignment" : "assignments");
  return (
    <Dialog wide={!isCreating} title={title} onClose={onClose}>
      <ErrorAlert text={errorMessage} />
      {!items && !errorMessage && <LoadingIndicator />}
      {items && isCreating && <AssignmentForm code={code} sentItems={items} onClose={showList} />}
      {selectedItem && (
        <RecipientList code={code} item={selectedItem} onChange={refresh} onBack={showList} />
      )}
      {items && !isCreating && !selectedItem && (
        <>
          <div class="row toolbar">
            <p class="secondary-text">{t(items.length ? "sent-explained" : "nothing-sent")}</p>
            <button type="button" class="primary align-end" onClick={() => setCreating(true)}>
              <Plus size={16} aria-hidden />
              {t("new-assignment")}
            </button>
          </div>
          {items.length > 0 && (
            <ItemTable
              classSummary={classSummary}
              items={items}
              onSelect={setSelectedId}
              onChange={refresh}
            />
          )}
          {items.some(({ kind }) => kind === "assignment") && (
            <GradebookControls classSummary={classSummary} />
          )}
        </>
      )}
    </Dialog>
  );
}

function ItemTable(props: {
  classSummary: ClassSummary;
  items: SentItem[];
  onSelect: (id: string) => void;
  onChange: () => void;
}) {
  const { code, students } = props.classSummary;
  const { runAction, isPending, errorAlert } = useAction();
  const assignedTargets = props.items
    .filter((item) => item.kind === "assignment")
    .map(({ target }) => target);
  // As in a student's inbox, an assigned challenge is listed once.
  const items = props.items.filter(
    ({ kind, target }) => kind !== "challenge" || !assignedTargets.includes(target),
  );
  async function toggleWithdrawal({ id, withdrawn }: SentItem) {
    const options = { params: { path: { code, id } } };
    await (withdrawn
      ? api.POST("/api/v1/classes/{code}/inbox/{id}/restore", options)
      : api.DELETE("/api/v1/classes/{code}/inbox/{id}", options));
    props.onChange();
  }
  return (
    <>
      <ScrollingTable
        headings={[
          t("title-field"),
          t("due-column"),
          t("opened-column"),
          t("submitted-column"),
          "",
        ]}
      >
        {items.map((item) => (
          <tr key={item.id} class={item.withdrawn ? "withdrawn" : undefined}>
            <th scope="row">
              <button type="button" class="link" onClick={() => props.onSelect(item.id)}>
                {item.title || t("unnamed")}
              </button>{" "}
              <span class="secondary-text">
                {t(`content-${item.content}`)}
                {item.withdrawn && ` · ${t("withdrawn")}`}
              </span>
            </th>
            <td>{item.due_at && formatTime(item.due_at)}</td>
            <td>
              {item.opened}/{students.length}
            </td>
            <td>{item.kind === "assignment" && `${item.submitted}/${students.length}`}</td>
            <td>
              <button
                type="button"
                disabled={isPending}
                onClick={ignoreSecondClick(() => runAction(() => toggleWithdrawal(item)))}
              >
                {t(item.withdrawn ? "restore-item" : "withdraw-item")}
              </button>
            </td>
          </tr>
        ))}
      </ScrollingTable>
      {errorAlert}
    </>
  );
}

function GradebookControls({ classSummary: { code, students } }: { classSummary: ClassSummary }) {
  const [format, setFormat] = useState<(typeof GRADEBOOK_FORMATS)[number]>("csv");
  const { runAction, errorAlert } = useAction();
  const omittedCount =
    format === "csv" ? 0 : students.filter(({ student_id }) => !student_id).length;
  const download = () =>
    saveResponse(
      api.GET("/api/v1/classes/{code}/gradebook", {
        params: { path: { code }, query: { format } },
        parseAs: "blob",
      }),
    );
  return (
    <>
      <div class="row toolbar">
        <Select
          label={t("gradebook-format")}
          value={format}
          options={GRADEBOOK_FORMATS}
          formatOption={(name) => t(`gradebook-${name}`)}
          onChange={setFormat}
        />
        <button type="button" onClick={() => runAction(download)}>
          <Download size={16} aria-hidden />
          {t("download-gradebook")}
        </button>
      </div>
      <p class="secondary-text">
        {t(`gradebook-${format}-hint`)}{" "}
        {omittedCount > 0 && <b>{t("gradebook-omitted", { count: omittedCount })}</b>}
      </p>
      {errorAlert}
    </>
  );
}
