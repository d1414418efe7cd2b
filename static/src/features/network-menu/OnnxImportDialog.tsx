/** Asks for the data on which to show an ONNX file's network. */
import { Upload } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, api, buildIdParams, readBody, type Schemas } from "../../api/client";
import { Field, Select } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { FileButton } from "../../components/FileButton";
import { useAction } from "../../components/useAction";
import { ignoreSecondClick } from "../../lib/events";
import { t } from "../../lib/i18n";
import { catalogue } from "../network/serverState";
import { openNetwork } from "../network/session";
import "../tables/messages";
import { type Table, uploadTable } from "../tables/upload";

type DatasetName = Schemas["DatasetEntry"]["dataset"] | Schemas["BundledEntry"]["dataset"];

interface Model extends Readonly<Schemas["OnnxSummary"]> {
  base64: string;
}

const IMAGE_DATASETS = ["digits", "mnist"];

async function readModel(file: File): Promise<Model> {
  const limit = 0.7 * catalogue.value.limits.body_bytes; // Base64 adds a third.
  if (file.size > limit)
    throw new ApiError(413, t("file-too-large", { limit: Math.floor(limit / 2 ** 20) }));
  const base64 = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  return {
    base64,
    ...(await readBody(api.POST("/api/v1/imports/onnx/summary", { body: { file: base64 } }))),
  };
}

export function OnnxImportDialog({ file, onClose }: { file: File; onClose: () => void }) {
  const [model, setModel] = useState<Model | null>(null);
  const { runAction, isPending, errorAlert } = useAction();
  useEffect(() => void runAction(() => readModel(file).then(setModel)), [runAction, file]);
  return (
    <Dialog title={t("onnx-title", { name: file.name })} onClose={onClose}>
      {model && (
        <DataForm
          model={model}
          name={file.name.replace(/\.\w+$/, "").slice(0, 100)}
          onDone={onClose}
        />
      )}
      {isPending && <progress aria-label={t("loading")} />}
      {errorAlert}
    </Dialog>
  );
}

function DataForm({ model, name, onDone }: { model: Model; name: string; onDone: () => void }) {
  const [tables, setTables] = useState<Schemas["TableListItem"][]>([]);
  const [source, setSource] = useState<DatasetName | Table | null>(null);
  const [target, setTarget] = useState("");
  const [isScaled, setIsScaled] = useState(false);
  const { runAction, isPending, errorAlert } = useAction();
  useEffect(
    () => void runAction(() => readBody(api.GET("/api/v1/tables")).then(setTables)),
    [runAction],
  );

  const { datasets, bundled } = catalogue.value;
  const datasetNames: DatasetName[] = [...datasets, ...bundled].map(({ dataset }) => dataset);
  const table = typeof source === "string" ? null : source;
  const tableNames = new Map(
    [...tables, ...(table ? [table] : [])].map((item) => [item.id, item.name]),
  );
  const hasScaling = table !== null || bundled.some(({ dataset }) => dataset === source);

  function selectTable(selected: Table): void {
    setSource(selected);
    setTarget(selected.suggested.target);
    setIsScaled(false);
  }
  async function selectSource(key: string): Promise<void> {
    if (tableNames.has(key))
      return selectTable(await readBody(api.GET("/api/v1/tables/{id}", buildIdParams(key))));
    setSource(datasetNames.find((dataset) => dataset === key) ?? null);
    setIsScaled(IMAGE_DATASETS.includes(key));
  }
  async function importModel(): Promise<void> {
    const data = table ? { table: table.id, target } : { dataset: source as DatasetName };
    const body = {
      file: model.base64,
      name,
      data,
      scaled: isScaled,
    };
    openNetwork((await readBody(api.POST("/api/v1/imports/onnx", { body }))).id);
    onDone();
  }

  const shape = [model.inputs, ...model.layers.map(({ units }) => units)].join("-");
  return (
    <div class="onnx-form">
      <p>{t("onnx-explained", { shape })}</p>
      <div class="row">
        <Field label={t("data")}>
          <Select
            value={table?.id ?? (source as string | null) ?? ""}
            options={["", ...tableNames.keys(), ...datasetNames]}
            formatOption={(key) =>
              tableNames.get(key) ?? t(key ? `dataset-${key}` : "onnx-choose-data")
            }
            onChange={(key) => runAction(() => selectSource(key))}
          />
        </Field>
        <FileButton
          accept=".csv,.tsv,.txt,.data,.dat,.xlsx"
          onSelect={(file) => runAction(() => uploadTable(file, () => {}).then(selectTable))}
        >
          <Upload size={15} aria-hidden />
          {t("upload-table")}
        </FileButton>
      </div>
      {table && (
        <Field label={t("onnx-target")}>
          <Select
            value={target}
            options={table.columns.map((column) => column.name)}
            formatOption={String}
            onChange={setTarget}
          />
        </Field>
      )}
      <label class="check" hidden={!hasScaling}>
        <input
          type="checkbox"
          checked={isScaled}
          onChange={(event) => setIsScaled(event.currentTarget.checked)}
        />
        {t("onnx-scaled")}
      </label>
      {errorAlert}
      <button
        type="button"
        class="primary align-end"
        disabled={!source || isPending}
        onClick={ignoreSecondClick(() => runAction(importModel))}
      >
        {t("onnx-import")}
      </button>
    </div>
  );
}
