/** Uploads a class list, and gives out its students' personal links. */
import { Download, Printer, Upload } from "lucide-preact";
import { useCallback, useState } from "preact/hooks";
import { api, readBody, type Schemas, uploadFile } from "../../api/client";
import { currentUser } from "../../api/currentUser";
import { usePolling } from "../../api/usePolling";
import { Dialog } from "../../components/Dialog";
import { FileButton } from "../../components/FileButton";
import { ErrorAlert, useAction } from "../../components/useAction";
import { saveFile } from "../../lib/download";
import { t } from "../../lib/i18n";
import {
  buildClassParams,
  buildSignInLink,
  type ClassDialogProps,
  publicServerUrl,
} from "./classes";
import { ScrollingTable } from "./ScrollingTable";

const MAX_LISTED_NAMES = 12;

export function useRoster(code: string) {
  const fetchRoster = useCallback(
    () => readBody(api.GET("/api/v1/classes/{code}/roster", buildClassParams({ code }))),
    [code],
  );
  return usePolling(fetchRoster, 30);
}

/** For a mail merge. The apostrophe stops a spreadsheet from evaluating a name. */
function saveLinks(students: Schemas["RosterStudent"][], className: string): void {
  const rows = students.map(({ student_id, name, token }) => [
    student_id ?? "",
    name,
    buildSignInLink(token),
  ]);
  const quote = (text: string) =>
    `"${text.replace(/^(?=[-=+@＝＋－＠])/, "'").replaceAll('"', '""')}"`;
  const lines = [[t("student-id"), t("nickname"), t("personal-link")], ...rows].map((row) =>
    row.map(quote).join(),
  );
  saveFile(
    new Blob(["\ufeff", lines.join("\r\n")], { type: "text/csv" }),
    `${className}_links.csv`,
  );
}

export function RosterDialog({ classSummary, onClose }: ClassDialogProps) {
  const { code, name: className } = classSummary;
  const { value: roster, errorMessage, refresh } = useRoster(code);
  const { runAction, isPending, errorAlert } = useAction();
  const [pastedText, setPastedText] = useState("");
  const [update, setUpdate] = useState<Schemas["RosterUpdate"] | null>(null);
  const upload = (file: File) =>
    runAction(async () => {
      setUpdate(null);
      setUpdate(await uploadFile(`api/v1/classes/${code}/roster`, file, () => {}));
      setPastedText("");
      refresh();
    });
  const students = roster?.students ?? [];
  // A link to this computer's loopback address would open on no other device.
  const lacksUrl = currentUser.value?.classroom && !publicServerUrl.value;
  return (
    <Dialog title={t("roster")} onClose={onClose}>
      <p>{t("roster-explained")}</p>
      <textarea
        class="roster-text"
        rows={3}
        aria-label={t("roster-paste")}
        placeholder={t("roster-paste")}
        value={pastedText}
        onInput={(event) => setPastedText(event.currentTarget.value)}
      />
      <div class="row toolbar">
        <FileButton accept=".csv,.tsv,.txt,.xlsx" onSelect={upload}>
          <Upload size={16} aria-hidden />
          {t("roster-upload")}
        </FileButton>
        <button
          type="button"
          class="primary align-end"
          disabled={isPending || !pastedText.trim()}
          onClick={() => upload(new File([pastedText], "roster.txt"))}
        >
          {t("roster-add")}
        </button>
      </div>
      {errorAlert}
      <ErrorAlert text={errorMessage} />
      <div role="status" hidden={!update}>
        {update && <UpdateSummary update={update} />}
      </div>
      {students.length > 0 && (
        <>
          <ScrollingTable headings={[t("student-id"), t("nickname")]}>
            {students.map(({ id, student_id, name }) => (
              <tr key={id}>
                <td>{student_id}</td>
                <th scope="row">{name}</th>
              </tr>
            ))}
          </ScrollingTable>
          <p class="secondary-text">{t(lacksUrl ? "links-need-url" : "links-explained")}</p>
          <div class="row toolbar" hidden={lacksUrl}>
            <a class="button" href={`class?cards=${code}`}>
              <Printer size={16} aria-hidden />
              {t("link-cards")}
            </a>
            <button type="button" onClick={() => saveLinks(students, className)}>
              <Download size={16} aria-hidden />
              {t("links-csv")}
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}

function UpdateSummary({ update }: { update: Schemas["RosterUpdate"] }) {
  const { students, added, id_column, linked, renamed, absent } = update;
  const renderNames = (messageId: string, names: string[]) => {
    const listedNames =
      names.slice(0, MAX_LISTED_NAMES).join(", ") + (names.length > MAX_LISTED_NAMES ? "…" : "");
    return names.length > 0 && <p>{t(messageId, { count: names.length, names: listedNames })}</p>;
  };
  return (
    <>
      <p>
        <b>{t("roster-read", { count: students.length, added })}</b>{" "}
        {id_column && t("roster-id-column", { column: id_column })}
      </p>
      {renderNames("roster-renamed", renamed)}
      {renderNames("roster-linked", linked)}
      {renderNames(
        "roster-absent",
        absent.map(({ name }) => name),
      )}
    </>
  );
}
