/** Builds and opens links that carry a network. */
import "./messages";
import { ApiError, api, readBody } from "../../api/client";
import { t } from "../../lib/i18n";
import {
  appendDocument,
  decodeFragment,
  encodeLink,
  hasComparedNetwork,
  type LinkError,
  MAX_LINK_LENGTH,
} from "./linkFormat";

export interface NetworkAtStep {
  id: string;
  /** Null for the current step. */
  step: number | null;
}

export function requestExport({ id, step }: NetworkAtStep, history: "full" | "condensed") {
  const params = { path: { id }, query: { step, history } };
  return api.GET("/api/v1/networks/{id}/export", { params, parseAs: "blob" });
}

/** Appends the fragment to `pageUrl`. Null if the network is too large for a link. */
export async function buildNetworkLink(pageUrl: string, network: NetworkAtStep) {
  return encodeLink(pageUrl, await readBody(requestExport(network, "condensed")));
}

/** Null if the network `id` does not fit in `link` as well. */
export async function appendComparedNetwork(link: string, id: string) {
  return appendDocument(link, await readBody(requestExport({ id, step: null }, "condensed")));
}

/** Returns the drafts' ids. An invalid `fragment` is an ApiError, like an invalid export. */
export async function createDraftsFromFragment(fragment: string) {
  const id = await createDraft(fragment, 0);
  return [id, hasComparedNetwork(fragment) ? await createDraft(fragment, 1) : null] as const;
}

async function createDraft(fragment: string, index: number): Promise<string> {
  const document = await decodeFragment(fragment, index).catch(({ reason }: LinkError) => {
    throw new ApiError(422, t(`link-${reason}`, { limit: MAX_LINK_LENGTH }));
  });
  const request = { params: { query: { draft: true } }, body: {}, bodySerializer: () => document };
  return (await readBody(api.POST("/api/v1/networks", request))).id;
}
