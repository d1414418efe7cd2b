import { useEffect, useState } from "preact/hooks";
import { ApiError, api, buildIdParams, readBody, serverUrl } from "../../api/client";
import { useRequestState } from "../../api/requestState";
import { CopyableText } from "../../components/CopyableText";
import { Dialog } from "../../components/Dialog";
import { ErrorAlert, useAction } from "../../components/useAction";
import { saveResponse } from "../../lib/download";
import { ignoreSecondClick } from "../../lib/events";
import { t } from "../../lib/i18n";
import { publicServerUrl } from "../classroom/classes";
import { enqueueCommand } from "../network/commands";
import { comparedNetwork, settings } from "../network/serverState";
import { buildQueryString } from "../network/urlSettings";
import { serializeViewState } from "../network/urlViewState";
import { selectedStage, viewedStep } from "../network/viewState";
import { EmbedSection } from "../sharing/EmbedSection";
import { MAX_LINK_LENGTH } from "../sharing/linkFormat";
import {
  appendComparedNetwork,
  buildNetworkLink,
  type NetworkAtStep,
  requestExport,
} from "../sharing/links";
import { ShareList } from "./ShareList";

interface Share {
  /** Null if the network is too large for a self-contained link. */
  link: string | null;
  network: NetworkAtStep & { step: number };
  /** The id of the message about the compared curve, if there is one. */
  comparisonMessageId?: string;
}

function buildUrl(...parameters: string[][]): string {
  const query = buildQueryString([...parameters, ...serializeViewState()]);
  return (publicServerUrl.value || serverUrl) + query.replace(/^\?$/, "");
}

const requestShare = ({ id, step }: NetworkAtStep) =>
  readBody(api.POST("/api/v1/networks/{id}/share", { ...buildIdParams(id), body: { step } }));

/** A rejection of the compared network, such as by a quota, still leaves a link without it. */
async function addComparison(
  share: Share,
  buildLink: (comparedId: string, link: string) => Promise<string | null>,
): Promise<Share> {
  const comparedId = comparedNetwork.value?.id;
  if (!comparedId || !share.link) return share;
  try {
    const link = await buildLink(comparedId, share.link);
    if (link) return { ...share, link, comparisonMessageId: "comparison-included" };
    return { ...share, comparisonMessageId: "comparison-too-large" };
  } catch (error) {
    if (!(error instanceof ApiError && error.status >= 400 && error.status < 500)) throw error;
    return { ...share, comparisonMessageId: "comparison-rejected" };
  }
}

async function createStoredShare(id: string): Promise<Share> {
  const share = await requestShare({ id, step: viewedStep.value });
  const parameter = ["share", share.id];
  return addComparison(
    { link: buildUrl(parameter), network: { id, step: share.step } },
    async (id) => buildUrl(parameter, ["compare", (await requestShare({ id, step: null })).id]),
  );
}

async function createSelfContainedShare(id: string): Promise<Share> {
  // Fix the step first, since the network may be playing.
  const step =
    viewedStep.value ?? (await readBody(api.GET("/api/v1/networks/{id}", buildIdParams(id)))).step;
  return addComparison(
    { link: await buildNetworkLink(buildUrl(), { id, step }), network: { id, step } },
    (comparedId, link) => appendComparedNetwork(link, comparedId),
  );
}

/** Calls `create` once `isNeeded` is true, and after any queued command. */
function useShare(create: (id: string) => Promise<Share>, isNeeded: boolean) {
  const { status, value, error, runRequest } = useRequestState<Share>();
  const request = () =>
    enqueueCommand(async ({ params }) => {
      if (status.peek() !== "current") await runRequest(() => create(params.path.id));
    });
  useEffect(() => void (isNeeded && request()), [isNeeded]);
  return { share: value.value, error: error.value, retry: request };
}

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const [isSelfContained, setSelfContained] = useState(IS_SITE);
  const stored = useShare(createStoredShare, !isSelfContained);
  const selfContained = useShare(createSelfContainedShare, isSelfContained);
  const { share, error, retry } = isSelfContained ? selfContained : stored;
  const linkKindCheckbox = !IS_SITE && (
    <label class="check">
      <input
        type="checkbox"
        checked={isSelfContained}
        onChange={(event) => setSelfContained(event.currentTarget.checked)}
      />
      {t("share-self-contained")}
    </label>
  );
  return (
    <Dialog title={t("share")} onClose={onClose}>
      {error ? (
        <div class="row">
          <ErrorAlert text={error.message} />
          <button type="button" class="align-end" onClick={retry}>
            {t("share-retry")}
          </button>
        </div>
      ) : share?.link === null ? (
        <FileOffer network={share.network} />
      ) : (
        <p>
          {share
            ? t(isSelfContained ? "link-explained" : "share-explained", {
                step: share.network.step,
                length: share.link.length,
                limit: MAX_LINK_LENGTH,
              })
            : t("share-pending")}{" "}
          {share?.comparisonMessageId && <b>{t(share.comparisonMessageId)}</b>}
        </p>
      )}
      {error || share?.link === null ? (
        linkKindCheckbox
      ) : (
        <>
          <CopyableText text={share?.link ?? ""} label={t("share-link")} rows={2}>
            {linkKindCheckbox}
          </CopyableText>
          <EmbedSection
            link={share?.link ?? ""}
            networkName={settings.value.name}
            isMicroscopeOpen={selectedStage.value !== null}
          />
        </>
      )}
      {!IS_SITE && <ShareList />}
    </Dialog>
  );
}

function FileOffer({ network }: { network: NetworkAtStep }) {
  const { runAction, isPending, errorAlert } = useAction();
  const saveExport = () => runAction(() => saveResponse(requestExport(network, "full")));
  return (
    <>
      <p>{t("link-too-large", { limit: MAX_LINK_LENGTH })}</p>
      {errorAlert}
      <button
        type="button"
        class="primary align-end"
        disabled={isPending}
        onClick={ignoreSecondClick(saveExport)}
      >
        {t("link-save-file")}
      </button>
    </>
  );
}
