import { signal } from "@preact/signals";
import { type ApiError, api, isShareLink, readBody, type Schemas } from "./client";

/** The user that `token` identifies. */
export const currentUser = signal<Schemas["CurrentUser"] | null>(null);
/** True for a visitor who has opened a share without a valid token, and can only view it. */
export const isGuest = signal(false);
/** Incremented when the server reports a change to the student's inbox. */
export const inboxChangeCount = signal(0);

export async function loadCurrentUser(): Promise<void> {
  try {
    currentUser.value = await readBody(api.GET("/api/v1/me"));
  } catch (error) {
    if ((error as ApiError).status !== 401 || !isShareLink()) throw error;
    isGuest.value = true;
  }
}
