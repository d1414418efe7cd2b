import { api, readBody } from "../../api/client";
import { getPageUrl } from "../../lib/pageUrl";
import { isPresenting } from "../../lib/presenting";

export interface StepId {
  id: string;
  step: string;
}

/** Navigates with a full page load, to discard the previous step's view state. */
export async function goToStep(path: StepId, shouldReset = false): Promise<void> {
  location.assign(await openStep(path, shouldReset));
}

/** Returns the URL of the user's own network or exercise for the step. */
export async function openStep(path: StepId, shouldReset = false): Promise<string> {
  const options = { params: { path }, body: { afresh: shouldReset } };
  const { address } = await readBody(api.POST("/api/v1/lessons/{id}/steps/{step}/open", options));
  return getPageUrl(address) + (isPresenting.peek() ? "&layout=present" : "");
}
