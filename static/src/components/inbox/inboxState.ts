/** A student's inbox, which one poller keeps current for the whole page. */
import { effect, untracked } from "@preact/signals";
import en from "../../../locales/en/inbox.ftl";
import zh from "../../../locales/zh/inbox.ftl";
import { api, buildIdParams, readBody, reconnectionCount, type Schemas } from "../../api/client";
import { inboxChangeCount } from "../../api/currentUser";
import { createRequestState } from "../../api/requestState";
import { addMessages } from "../../lib/i18n";
import { adoptStyles } from "../../lib/styles";
import styles from "./inbox.css" with { type: "text" };

addMessages({ en, zh });
adoptStyles(styles);

export type InboxItem = Schemas["InboxItem"];

const POLL_MILLISECONDS = 15_000;

export const inbox = createRequestState<InboxItem[]>("pending");

export async function refreshInbox(): Promise<void> {
  const { resolve, reject } = inbox.startRequest();
  await readBody(api.GET("/api/v1/inbox")).then(resolve, (error) =>
    reject(error, inbox.value.peek()),
  );
}

/** A full page load, so that no state of a lesson or another network remains. */
export async function openItem(id: string, isNewAttempt = false): Promise<void> {
  const options = { ...buildIdParams(id), body: { afresh: isNewAttempt } };
  location.assign((await readBody(api.POST("/api/v1/inbox/{id}/open", options))).address);
}

export const hasAttemptLeft = ({ submissions, max_attempts }: InboxItem) =>
  submissions.length < (max_attempts ?? Infinity);

const refreshIfVisible = () => document.hidden || refreshInbox();
effect(() => {
  void [inboxChangeCount.value, reconnectionCount.value];
  untracked(refreshInbox);
});
setInterval(refreshIfVisible, POLL_MILLISECONDS);
addEventListener("visibilitychange", refreshIfVisible);
