import { TriangleAlert, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api, readBody } from "../../api/client";
import { workerStatus } from "../../api/site/connection";
import type { Phase, StorageState } from "../../api/site/protocol";
import { saveResponse } from "../../lib/download";
import { t } from "../../lib/i18n";
import { IconButton } from "../controls";
import { Dialog } from "../Dialog";
import { useAction } from "../useAction";
import { activateNewBuild } from "./updates";

/** The state of Python, of the browser's storage, and of the build. */
export function SiteNotices() {
  const { phase, storage } = workerStatus.value ?? {};
  if (phase?.name === "failed" || phase?.name === "superseded")
    return <StoppedDialog phase={phase} />;
  return (
    <div class="site-notices" aria-live="polite">
      {phase?.name !== "ready" && <StartupProgress phase={phase} />}
      {storage && "cause" in storage && <StorageWarning key={storage.name} storage={storage} />}
      {activateNewBuild.value && (
        <p class="notice">
          <span>{t("site-new-build")}</span>
          <button type="button" onClick={activateNewBuild.value}>
            {t("reload")}
          </button>
        </p>
      )}
    </div>
  );
}

function StartupProgress({ phase }: { phase?: Phase }) {
  const download = phase?.name === "downloading" ? phase : null;
  const [hasInteracted, setHasInteracted] = useState(false);
  useEffect(() => {
    const listener = () => setHasInteracted(true);
    addEventListener("click", listener);
    return () => removeEventListener("click", listener);
  }, []);
  const formatMegabytes = (byteCount: number) => (byteCount / 1e6).toFixed(1);
  return (
    <p class="notice startup-progress">
      <span>{t(phase?.name === "starting" ? "site-starting" : "site-downloading")}</span>
      {download ? (
        <>
          <progress
            value={download.loadedBytes}
            max={download.totalBytes}
            aria-label={t("loading")}
          />
          <span class="secondary-text" aria-hidden>
            {formatMegabytes(download.loadedBytes)} / {formatMegabytes(download.totalBytes)} MB
          </span>
        </>
      ) : (
        <progress aria-label={t("loading")} />
      )}
      {hasInteracted && <span class="secondary-text deferred">{t("site-deferred")}</span>}
    </p>
  );
}

function StorageWarning({ storage }: { storage: Extract<StorageState, { cause: string }> }) {
  const [isDismissed, setIsDismissed] = useState(false);
  const { runAction, errorAlert } = useAction();
  if (isDismissed) return null;
  return (
    <div class="notice warning">
      <TriangleAlert size={18} aria-hidden />
      <div title={storage.cause}>
        {t(`site-storage-${storage.name}`)}
        {errorAlert}
      </div>
      <button type="button" onClick={() => runAction(exportCurrentNetwork)}>
        {t("export")}
      </button>
      <IconButton icon={X} label={t("close")} onClick={() => setIsDismissed(true)} />
    </div>
  );
}

/** The network in the URL, or else the one that changed last. */
async function exportCurrentNetwork(): Promise<void> {
  const [latest] = await readBody(api.GET("/api/v1/networks", { params: { query: { limit: 1 } } }));
  const id = new URLSearchParams(location.search).get("network") ?? latest?.id;
  if (!id) throw new Error(t("site-nothing-to-export"));
  const params = { path: { id }, query: { format: "json" as const } };
  await saveResponse(api.GET("/api/v1/networks/{id}/export", { params, parseAs: "blob" }));
}

/** Modal, since no control works without the worker. */
function StoppedDialog({ phase }: { phase: Extract<Phase, { name: "failed" | "superseded" }> }) {
  const messageId = `site-stopped-${phase.name === "failed" ? phase.reason : phase.name}`;
  const reload = () => location.reload();
  return (
    <Dialog title={t(`${messageId}-title`)} onClose={reload}>
      <p>{t(messageId)}</p>
      {phase.name === "failed" && <p class="secondary-text">{phase.cause}</p>}
      <div class="row">
        <button type="button" class="primary align-end" onClick={reload}>
          {t("reload")}
        </button>
      </div>
    </Dialog>
  );
}
