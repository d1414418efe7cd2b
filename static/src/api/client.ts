/** REST, typed from the server's own OpenAPI description. */
import { signal } from "@preact/signals";
import createClient from "openapi-fetch";
import { transport } from "#transport";
import type { components, paths } from "../../generated/api";
import { language, t } from "../lib/i18n";
import { createPersistedSignal } from "../lib/storage";
import type { Upload } from "./transport";

export type Schemas = components["schemas"];
export type NetworkSummary = Schemas["NetworkSummary"];

export const serverUrl = new URL(".", location.href).href;
export const token = createPersistedSignal<string>("token", "");

const isClassPage = location.pathname.endsWith("/class");

export const readLinkedToken = () => new URLSearchParams(location.hash.slice(1)).get("token");

/** The fragment of a link that carries a network, without any token after it; or "". */
export const readNetworkFragment = () => /^#network=[^&]*/.exec(location.hash)?.[0] ?? "";

export function removeLinkedToken(): void {
  history.replaceState(null, "", location.pathname + location.search + readNetworkFragment());
}

/** Stores the URL fragment's token, or redirects to confirm a different one. True if redirecting. */
function consumeLinkedToken(): boolean {
  const linkedToken = readLinkedToken();
  if (!linkedToken) return false;
  if (!token.value || token.value === linkedToken) {
    token.value = linkedToken;
    removeLinkedToken();
    return false;
  }
  if (isClassPage) return false;
  const next = location.href.slice(serverUrl.length).split("#")[0];
  location.replace(`class?${new URLSearchParams({ next })}${location.hash}`);
  return true;
}

const isRedirecting = consumeLinkedToken();
// Pasting the link into a page that is already open changes only the fragment.
addEventListener("hashchange", () => readLinkedToken() && location.reload());

/** A failed request; `status` is 0 if the host is unreachable. `message` is localised. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    /** For a formula: the error's position and, if it was parsed, its variables and LaTeX. */
    readonly context: { position?: number; variables?: string[]; latex?: string } = {},
  ) {
    super(message);
  }
}

/** The token is valid, but its class is closed. */
export class ClassClosedError extends ApiError {}

export const api = createClient<paths>({
  baseUrl: serverUrl,
  fetch: (request) => transport.sendRequest(request),
});

/** GET a `path` relative to the page, without credentials or error translation. */
export function fetchResource(path: string): Promise<Response> {
  return transport.sendRequest(new Request(serverUrl + path));
}

export async function uploadFile<T>(
  path: string,
  file: File,
  onProgress: Upload["onProgress"],
): Promise<T> {
  const body = new FormData();
  body.set("file", file);
  const response = await transport
    .sendUpload({ url: serverUrl + path, headers: buildHeaders(), body, onProgress })
    .catch(() => Promise.reject(reportUnreachable()));
  if (!response.ok) throw await readApiError(response);
  return response.json();
}

function buildHeaders(): Headers {
  const headers = new Headers({ "Accept-Language": language.value });
  if (token.value) headers.set("Authorization", `Bearer ${token.value}`);
  return headers;
}

type ErrorBody = { detail?: string | Schemas["ValidationError"][] } | null;

async function readApiError(response: Response): Promise<ApiError> {
  const { status } = response;
  const body: ErrorBody = await response.json().catch(() => null);
  const detail = body?.detail ?? t("server-failed");
  if (Array.isArray(detail))
    return new ApiError(status, formatValidationError(detail[0]), detail[0].ctx);
  const isClassClosed =
    status === 401 && response.headers.get("WWW-Authenticate")?.includes("scope");
  return isClassClosed ? new ClassClosedError(status, detail) : new ApiError(status, detail);
}

/** The join page, which returns to `address`. A fragment may be too long to send to the server. */
export function buildJoinUrl(address: string): string {
  const [next] = address.split("#");
  return `class${next && `?${new URLSearchParams({ next })}`}${address.slice(next.length)}`;
}

/** For a missing or invalid token. */
export function redirectToJoin(): void {
  if (!isClassPage) location.replace(buildJoinUrl(location.href.slice(serverUrl.length)));
}

export const isShareLink = () => Boolean(new URLSearchParams(location.search).get("share"));

api.use({
  async onRequest({ request }) {
    if (isRedirecting) await new Promise(() => {}); // A 401 would redirect again, without the link.
    for (const [name, value] of buildHeaders()) {
      if (!request.headers.has(name)) request.headers.set(name, value);
    }
  },
  async onResponse({ response }) {
    if (response.status === 401 && !isShareLink()) redirectToJoin();
    if (!response.ok) throw await readApiError(response);
  },
  onError: reportUnreachable,
});

/** Incremented each time the server responds again after being unreachable. */
export const reconnectionCount = signal(0);
const RETRY_MILLISECONDS = 2000;
let isRetrying = false;

function reportUnreachable(): ApiError {
  if (!isRetrying) waitForServer();
  return new ApiError(0, t("unreachable"));
}

async function waitForServer(): Promise<void> {
  isRetrying = true;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  while (!(await fetchResource("api/v1/health").catch(() => null))?.ok);
  isRetrying = false;
  reconnectionCount.value++;
}

/** Application messages end in a full stop. Pydantic's do not, and need the field path. */
function formatValidationError({ loc, msg }: Schemas["ValidationError"]): string {
  return loc.length > 1 && !/[.。]$/.test(msg) ? `${msg} (${loc.slice(1).join(".")})` : msg;
}

/** Unwraps `data`, which is defined because the middleware throws on an error status. */
export async function readBody<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

export type IdParams = { params: { path: { id: string } } };

/** Request options that set the `id` path parameter. */
export function buildIdParams(id: string): IdParams {
  return { params: { path: { id } } };
}
