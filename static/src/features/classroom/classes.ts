import { computed } from "@preact/signals";
import { type Schemas, serverUrl } from "../../api/client";
import { currentUser } from "../../api/currentUser";
import { createPersistedSignal } from "../../lib/storage";

export type ClassSummary = Schemas["ClassSummary"];

export interface ClassDialogProps {
  classSummary: ClassSummary;
  onClose: () => void;
}

export function buildClassParams({ code }: { code: string }) {
  return { params: { path: { code } } };
}

/** The URL that the teacher entered, used when the server cannot determine its own. */
export const manualServerUrl = createPersistedSignal<string>("address", "");
export const publicServerUrl = computed(() => currentUser.value?.address ?? manualServerUrl.value);

export const buildSignInLink = (token: string) =>
  `${publicServerUrl.value || serverUrl}class#token=${token}`;
