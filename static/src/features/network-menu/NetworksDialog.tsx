import { ChartLine, Plus, Trash2, Upload } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import {
  ApiError,
  api,
  buildIdParams,
  readBody,
  reconnectionCount,
  type Schemas,
} from "../../api/client";
import { ConfirmButton } from "../../components/ConfirmButton";
import { IconButton } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { FileButton } from "../../components/FileButton";
import { useAction } from "../../components/useAction";
import { formatNumber } from "../../lib/format";
import { language, t } from "../../lib/i18n";
import { enqueueCommand } from "../network/commands";
import { createDraft, openNetwork } from "../network/session";
import { compareId, networkId } from "../network/viewState";
import { NameInput } from "./NameInput";
import { OnnxImportDialog } from "./OnnxImportDialog";

type NetworkListItem = Schemas["NetworkListItem"];

const PAGE_SIZE = 50;

async function importNetwork(file: File): Promise<void> {
  const headers = { "Content-Type": "application/json" };
  const options = { body: {} as never, bodySerializer: () => file, headers };
  try {
    openNetwork((await readBody(api.POST("/api/v1/imports", options))).id);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 422)) throw error;
    throw new ApiError(422, t("not-an-export", { name: file.name, reason: error.message }));
  }
}

export function NetworksDialog({ onClose }: { onClose: () => void }) {
  const [listItems, setListItems] = useState<NetworkListItem[] | null>(null);
  const [query, setQuery] = useState({ limit: PAGE_SIZE });
  const [onnxFile, setOnnxFile] = useState<File | null>(null);
  const { runAction, isPending, errorAlert } = useAction();
  const currentReconnectionCount = reconnectionCount.value;
  useEffect(() => {
    void currentReconnectionCount;
    runAction(() =>
      readBody(api.GET("/api/v1/networks", { params: { query } })).then(setListItems),
    );
  }, [runAction, query, currentReconnectionCount]);

  const deleteNetwork = (id: string) =>
    enqueueCommand(async () => {
      if (id === networkId.value) await createDraft();
      await api.DELETE("/api/v1/networks/{id}", buildIdParams(id));
      setQuery({ ...query });
    });

  if (onnxFile) return <OnnxImportDialog file={onnxFile} onClose={onClose} />;
  return (
    <Dialog title={t("my-networks")} onClose={onClose}>
      {errorAlert}
      {!listItems && isPending && <progress aria-label={t("loading")} />}
      {listItems?.length === 0 && <p class="empty">{t("no-networks")}</p>}
      <ul class="networks">
        {listItems?.map((listItem) => (
          <NetworkRow
            key={listItem.id}
            listItem={listItem}
            onOpen={(shouldCompare) => {
              if (shouldCompare) compareId.value = listItem.id;
              else openNetwork(listItem.id);
              onClose();
            }}
            onDelete={() => deleteNetwork(listItem.id)}
          />
        ))}
      </ul>
      <div class="row toolbar">
        {listItems?.length === query.limit && (
          <button type="button" onClick={() => setQuery({ limit: query.limit + PAGE_SIZE })}>
            {t("show-more")}
          </button>
        )}
        <span class="align-end" />
        <FileButton
          accept=".json,.onnx"
          onSelect={(file) =>
            /\.(onnx|pt|pth|pkl)$/i.test(file.name)
              ? setOnnxFile(file)
              : enqueueCommand(() => importNetwork(file)).then(onClose)
          }
        >
          <Upload size={16} aria-hidden />
          {t("import-file")}
        </FileButton>
        <button
          type="button"
          class="primary"
          onClick={() => enqueueCommand(() => createDraft()).then(onClose)}
        >
          <Plus size={16} aria-hidden />
          {t("new-network")}
        </button>
      </div>
    </Dialog>
  );
}

function NetworkRow(props: {
  listItem: NetworkListItem;
  onOpen: (shouldCompare: boolean) => void;
  onDelete: () => void;
}) {
  const { id, name, dataset, widths, epoch, train_loss, updated, forked_from } = props.listItem;
  const details = [
    (!dataset && props.listItem.table_name) || t(`dataset-${dataset ?? "given"}`),
    widths.join("-"),
    ...(forked_from?.step ? [t("forked-at", { step: forked_from.step })] : []),
    t("network-progress", { epoch, loss: formatNumber(train_loss, 3) }),
    new Date(1000 * updated).toLocaleString(language.value, {
      dateStyle: "medium",
      timeStyle: "short",
    }),
  ];
  return (
    <li aria-current={id === networkId.value}>
      <div>
        <NameInput id={id} name={name} />
        <p class="secondary-text">{details.join(" · ")}</p>
      </div>
      {id !== networkId.value && (
        <IconButton
          icon={ChartLine}
          size={17}
          label={t("compare")}
          onClick={() => props.onOpen(true)}
        />
      )}
      <button type="button" onClick={() => props.onOpen(false)}>
        {t("open")}
      </button>
      <ConfirmButton
        icon={Trash2}
        label={t("delete")}
        warning={t("delete-permanently")}
        onConfirm={props.onDelete}
      />
    </li>
  );
}
