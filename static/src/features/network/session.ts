/** Opening a network: by id, as a draft, or from the URL. */

import { batch } from "@preact/signals";
import { ApiError, api, readBody, readNetworkFragment, type Schemas } from "../../api/client";
import { isGuest } from "../../api/currentUser";
import { embedParameters, isEmbedded, replaceUrl } from "../../lib/history";
import { t } from "../../lib/i18n";
import { serializeLayout } from "../layout/visibility";
import { lessonParameters, lessonStep } from "../lessons/lessonContext";
import { openStep } from "../lessons/navigation";
import { preferProximalL1, showError } from "./commands";
import * as serverState from "./serverState";
import { buildQueryString, parseNetworkSpec, serializeSettings } from "./urlSettings";
import { serializeViewState } from "./urlViewState";
import * as viewState from "./viewState";

const DRAFT_QUERY = { draft: true };
const getSearchParams = () => new URLSearchParams(location.search);

/** The source of an unstored draft that its settings alone cannot recreate. */
let draftSource: { parameters: string[][]; fragment?: string } | null = null;

export function buildPageUrl(
  layoutParameters: string[][] = isEmbedded ? embedParameters : serializeLayout(),
): string {
  const [settings, compare] = [serverState.settings.value, viewState.compareId.value];
  const step = viewState.viewedStep.value;
  if (draftSource && (!settings.stored || isGuest.value)) {
    const { parameters, fragment = "" } = draftSource;
    return (
      buildQueryString([...layoutParameters, ...parameters, ...serializeViewState()]) + fragment
    );
  }
  return buildQueryString([
    ...layoutParameters,
    ...lessonParameters,
    ...(settings.stored ? [["network", settings.id]] : []),
    ...(compare ? [["compare", compare]] : []),
    ...(settings.stored && step !== null ? [["step", String(step)]] : []),
    ...serializeSettings(settings),
    ...serializeViewState(),
  ]);
}

export function openNetwork(id: string, compare: string | null = null): void {
  batch(() => {
    viewState.networkId.value = id;
    viewState.compareId.value = compare;
    viewState.viewedStep.value = null;
  });
}

/** A draft is stored only once something changes it. */
export async function createDraft(
  body: Schemas["NetworkSpec-Input"] = {},
  from: typeof draftSource = null,
) {
  const { id } = await readBody(
    api.POST("/api/v1/networks", { params: { query: DRAFT_QUERY }, body: preferProximalL1(body) }),
  );
  draftSource = from;
  openNetwork(id);
}

export function openExample(name: string): Promise<void> {
  const body = { ...serverState.catalogue.value.examples[name], name: t(`example-${name}`) };
  return createDraft(body, { parameters: [["example", name]] });
}

/** A guest watches the share itself, and anyone else a draft copy. */
async function loadShare(id: string): Promise<string> {
  const params = { path: { id }, query: DRAFT_QUERY };
  if (isGuest.value) return id.slice(0, 100);
  return (await readBody(api.POST("/api/v1/shares/{id}/copy", { params }))).id;
}

async function openShare(id: string): Promise<void> {
  const compare = getSearchParams().get("compare");
  // The compared share may have been withdrawn on its own.
  openNetwork(await loadShare(id), compare ? await loadShare(compare).catch(() => null) : null);
  draftSource = { parameters: [["share", id], ...(compare ? [["compare", compare]] : [])] };
}

async function openFragment(fragment: string): Promise<void> {
  const { createDraftsFromFragment } = await import("../sharing/links").catch(() => {
    throw new ApiError(0, t("chunk-load-failed"));
  });
  const ids = await createDraftsFromFragment(fragment);
  draftSource = { parameters: [], fragment };
  openNetwork(...ids);
}

export async function createDraftFromUrl(): Promise<void> {
  const [share, example] = [getSearchParams().get("share"), getSearchParams().get("example") ?? ""];
  const fragment = readNetworkFragment();
  try {
    // A lesson's link from someone else does not name this user's network.
    if (lessonStep && !isGuest.value) location.replace(await openStep(lessonStep));
    else if (fragment && !isGuest.value) await openFragment(fragment);
    else if (share) await openShare(share);
    else if (Object.hasOwn(serverState.catalogue.value.examples, example))
      await openExample(example);
    else await createDraft(parseNetworkSpec(getSearchParams()));
  } catch (error) {
    if (!(error instanceof ApiError && [404, 422].includes(error.status))) return showError(error);
    viewState.notice.value = t("invalid-url", { reason: error.message });
    // An invalid link that is pasted into an open tab leaves its network open.
    if (!viewState.networkId.value) await createDraft().catch(showError);
    else if (serverState.isReady.value) replaceUrl(buildPageUrl());
  }
}

export function replaceLostNetwork(): void {
  if (isGuest.value) {
    viewState.notice.value = t("share-not-found");
    return;
  }
  // Drafts are lost on a server restart, so only a stored network gets a notice.
  if (getSearchParams().has("network") && !lessonStep)
    viewState.notice.value = t("network-not-found");
  viewState.networkId.value = null;
  createDraftFromUrl();
}
