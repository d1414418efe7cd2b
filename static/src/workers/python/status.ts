/** The worker's status, and the pages that receive it. */
import type { WorkerStatus } from "../../api/site/protocol";

type Page = Pick<MessagePort, "postMessage">;

const pages: Page[] = [];
const status: WorkerStatus = { phase: { name: "starting" }, storage: { name: "empty" } };
let isStopping = false;

export function addPage(page: Page): void {
  pages.push(page);
  page.postMessage(status);
  if (isStopping) self.close();
}

export function updateStatus(change: Partial<WorkerStatus>): void {
  if (isStopping) return; // Other downloads may still report their progress.
  Object.assign(status, change);
  for (const page of pages) page.postMessage(status);
}

/** Ends the worker, so that the next page to load starts a new one. */
export function stopWorker(phase: WorkerStatus["phase"]): void {
  updateStatus({ phase });
  isStopping = true;
  if (pages.length) self.close(); // Start-up can fail before the first page has connected.
}
