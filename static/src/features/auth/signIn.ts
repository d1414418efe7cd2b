/** Stores tokens and resolves them to identities. */
import {
  ApiError,
  api,
  ClassClosedError,
  readBody,
  readLinkedToken,
  readNetworkFragment,
  removeLinkedToken,
  type Schemas,
  serverUrl,
  token,
} from "../../api/client";

/** "closed": the server does not identify a student of a closed class. */
export type Identity = Schemas["CurrentUser"] | "closed";

export interface LinkedToken {
  token: string;
  /** Null if the token is not valid. */
  identity: Identity | null;
}

/** The `next` parameter or `fallback`, restricted to URLs under `serverUrl`. */
export function getRedirectUrl(fallback: string): URL {
  const redirectUrl = new URL(
    new URLSearchParams(location.search).get("next") ?? fallback,
    serverUrl,
  );
  return redirectUrl.href.startsWith(serverUrl) ? redirectUrl : new URL(serverUrl);
}

export function signIn(newToken: string, redirectUrl: URL): void {
  token.value = newToken;
  // In an iframe, storage may not persist between pages.
  redirectUrl.hash = [readNetworkFragment(), `token=${newToken}`].filter(Boolean).join("&");
  location.assign(redirectUrl);
}

export async function fetchIdentity(candidateToken: string): Promise<Identity | null> {
  const headers = { Authorization: `Bearer ${candidateToken}` };
  try {
    return await readBody(api.GET("/api/v1/me", { headers }));
  } catch (error) {
    if (error instanceof ClassClosedError) return "closed";
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}

/** Returns the URL's token if it would replace another user's; otherwise stores it. */
export async function resolveLinkedToken(): Promise<LinkedToken | null> {
  const linkedToken = readLinkedToken();
  if (!linkedToken) return null;
  const [currentIdentity, identity] = await Promise.all([
    fetchIdentity(token.value),
    fetchIdentity(linkedToken),
  ]);
  removeLinkedToken();
  const isSameUser =
    currentIdentity !== "closed" &&
    identity !== "closed" &&
    identity &&
    currentIdentity?.student_id === identity.student_id;
  if (currentIdentity && !isSameUser) return { token: linkedToken, identity };
  token.value = linkedToken;
  if (new URLSearchParams(location.search).has("next")) location.replace(getRedirectUrl(""));
  return null;
}
