/** Uploads a file or pasted cells, previews the table and creates a network. */
import { Trash2, Upload } from "lucide-preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { api, buildIdParams, readBody, type Schemas } from "../../api/client";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Dialog } from "../../components/Dialog";
import { FileButton } from "../../components/FileButton";
import { t } from "../../lib/i18n";
import { catalogue, frame, settings } from "../network/serverState";
import { openNetwork } from "../network/session";
import { viewedStep } from "../network/viewState";
import "./messages";
import { useRequestState } from "../../api/requestState";
import { TablePreview } from "./TablePreview";
import { type Table, uploadTable } from "./upload";

interface Props {
  source: { file?: File; table?: string };
  onClose: () => void;
}

export function TableDialog({ source, onClose }: Props) {
  const [table, setTable] = useState<Table | null>(null);
  /** The fraction that has been uploaded. At 1, the server is processing the request. */
  const [uploadedFraction, setUploadedFraction] = useState(1);
  const request = useRequestState<unknown>();
  const progress = request.status.value === "pending" ? uploadedFraction : null;
  const errorMessage = request.error.value?.message;

  const runRequest = useCallback(
    (action: () => Promise<unknown>) => {
      setUploadedFraction(1);
      return request.runRequest(action);
    },
    [request],
  );
  const loadTable = useCallback(
    ({ file, table: id }: Props["source"]) =>
      runRequest(async () => {
        if (file) setTable(await uploadTable(file, setUploadedFraction));
        else if (id) setTable(await readBody(api.GET("/api/v1/tables/{id}", buildIdParams(id))));
      }),
    [runRequest],
  );
  useEffect(() => void loadTable(source), [loadTable, source]);

  const reparseTable = (id: string, body: Schemas["ParseOptions-Input"]) =>
    runRequest(async () =>
      setTable(await readBody(api.PATCH("/api/v1/tables/{id}", { ...buildIdParams(id), body }))),
    );
  const applyTable = (data: Schemas["TableData-Input"], name: string) =>
    runRequest(async () => {
      if (settings.value.data.table?.table === data.table && !frame.value.student) {
        await api.PATCH("/api/v1/networks/{id}", {
          ...buildIdParams(settings.value.id),
          body: { data },
        });
        viewedStep.value = null;
      } else
        openNetwork((await readBody(api.POST("/api/v1/networks", { body: { name, data } }))).id);
      onClose();
    });

  const statusView = (
    <div class="table-status" role="status">
      {progress !== null && (
        <>
          <progress value={progress < 1 ? progress : undefined} key={progress < 1} />
          {t(progress < 1 ? "table-uploading" : "table-parsing")}
        </>
      )}
      {errorMessage && <span class="error-message">{errorMessage}</span>}
    </div>
  );
  return (
    <Dialog title={table?.name ?? t("upload-table")} wide={table !== null} onClose={onClose}>
      {table ? (
        <TablePreview
          key={table.id}
          table={table}
          isPending={progress !== null}
          onReparse={(changes) => reparseTable(table.id, changes)}
          onTrain={(data) => applyTable(data, table.name.replace(/\.\w+$/, ""))}
        >
          {statusView}
        </TablePreview>
      ) : (
        <>
          <TableSourcePicker onSelect={(file) => loadTable({ file })} />
          {statusView}
          <StoredTableList onSelect={(id) => loadTable({ table: id })} runRequest={runRequest} />
        </>
      )}
    </Dialog>
  );
}

function TableSourcePicker({ onSelect }: { onSelect: (file: File) => void }) {
  const { file_bytes, given_samples, table_columns } = catalogue.value.limits;
  return (
    <>
      <div class="drop-zone">
        <Upload size={26} aria-hidden />
        <b>{t("drop-a-file")}</b>
        <FileButton primary accept=".csv,.tsv,.txt,.data,.dat,.xlsx" onSelect={onSelect}>
          {t("choose-a-file")}
        </FileButton>
        <p class="secondary-text">
          {t("table-limits", {
            size: file_bytes / 2 ** 20,
            rows: given_samples,
            columns: table_columns,
          })}
        </p>
      </div>
      <textarea
        class="paste"
        rows={2}
        aria-label={t("paste-cells")}
        placeholder={t("paste-cells")}
        onPaste={(event) => {
          event.preventDefault();
          const text = event.clipboardData?.getData("text/plain") ?? "";
          onSelect(new File([text], t("pasted-cells")));
        }}
      />
    </>
  );
}

function StoredTableList(props: {
  onSelect: (id: string) => void;
  runRequest: (action: () => Promise<unknown>) => unknown;
}) {
  const [listItems, setListItems] = useState<Schemas["TableListItem"][]>([]);
  const loadTables = useCallback(() => readBody(api.GET("/api/v1/tables")).then(setListItems), []);
  useEffect(() => void loadTables().catch(() => {}), [loadTables]);
  const deleteTable = (id: string) =>
    props.runRequest(() => api.DELETE("/api/v1/tables/{id}", buildIdParams(id)).then(loadTables));
  if (!listItems.length) return null;
  return (
    <>
      <h3>{t("my-tables")}</h3>
      <ul class="networks tables">
        {listItems.map(({ id, name, rows }) => (
          <li key={id}>
            <div class="truncate">
              <b>{name}</b> <span class="secondary-text">{t("row-count", { count: rows })}</span>
            </div>
            <button type="button" onClick={() => props.onSelect(id)}>
              {t("open")}
            </button>
            <ConfirmButton
              icon={Trash2}
              label={t("delete")}
              warning={t("delete-permanently")}
              onConfirm={() => deleteTable(id)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
