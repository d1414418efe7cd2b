import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { SegmentedControl } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { saveResponse } from "../../lib/download";
import { t } from "../../lib/i18n";
import { settings } from "../network/serverState";
import { networkId, viewedStep } from "../network/viewState";
import "../tables/messages";
import { useRequestState } from "../../api/requestState";
import { CodeExport } from "./CodeExport";
import { SCREENSHOT_TARGETS, saveScreenshot } from "./screenshots";

const FORMATS = ["json", "onnx", "numpy", "pytorch", "csv"] as const;

export function ExportDialog({ onClose }: { onClose: () => void }) {
  const [tab, setTab] = useState<"files" | "curl" | "Python">("files");
  // An imported table has no id to reference, and too many rows to inline.
  const isFileOnly =
    settings.value.data.prepared && !settings.value.data.bundled && !settings.value.data.table;
  return (
    <Dialog title={t("export")} onClose={onClose}>
      {!isFileOnly && !IS_SITE && (
        <SegmentedControl
          label={t("export")}
          value={tab}
          options={["files", "curl", "Python"] as const}
          formatOption={(option) => (option === "files" ? t("export-files") : option)}
          onChange={setTab}
        />
      )}
      {tab === "files" ? <FileExport /> : <CodeExport snippetKind={tab} />}
    </Dialog>
  );
}

function FileExport() {
  const { error, runRequest } = useRequestState<void>();
  const saveAs = (format: (typeof FORMATS)[number]) => {
    const params = { path: { id: settings.value.id }, query: { format, step: viewedStep.value } };
    return saveResponse(api.GET("/api/v1/networks/{id}/export", { params, parseAs: "blob" }));
  };
  const renderButton = (name: string, save: () => Promise<void>) => (
    <button
      key={name}
      type="button"
      disabled={settings.value.id !== networkId.value}
      onClick={() => runRequest(save)}
    >
      <Download size={17} aria-hidden />
      <b>{t(`export-${name}`)}</b>
      <span class="secondary-text">{t(`export-${name}-hint`)}</span>
    </button>
  );
  return (
    <>
      <div class="exports">
        {FORMATS.map((format) => renderButton(format, () => saveAs(format)))}
        {SCREENSHOT_TARGETS.map((target) => renderButton(target, () => saveScreenshot(target)))}
      </div>
      {error.value && <p role="alert">{error.value.message}</p>}
    </>
  );
}
