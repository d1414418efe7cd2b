/** The service worker, which caches this build and downloads the next. */
import { effect, signal } from "@preact/signals";
import { Workbox } from "workbox-window";
import { workerStatus } from "../../api/site/connection";

/** Set when a new build is cached. Calling it switches to that build, and reloads the page. */
export const activateNewBuild = signal<(() => void) | null>(null);

export async function installBuild(): Promise<void> {
  // Service workers need HTTPS or localhost, and permission to store site data.
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => null);
  if (!navigator.serviceWorker || registration === null) return;
  // On a first visit, caching every file must not slow down the start.
  if (!registration) await waitForPython();

  const workbox = new Workbox("service-worker.js");
  function activate(): void {
    workbox.addEventListener("controlling", () => location.reload());
    workbox.messageSkipWaiting();
  }
  workbox.addEventListener("waiting", ({ wasWaitingBeforeRegister }) => {
    if (wasWaitingBeforeRegister)
      activate(); // The page has only just loaded.
    else activateNewBuild.value = activate;
  });
  workbox.addEventListener("controlling", ({ isUpdate, isExternal }) => {
    if (isUpdate && isExternal) activateNewBuild.value = () => location.reload();
  });
  await workbox.register().catch(console.warn);
}

function waitForPython(): Promise<void> {
  return new Promise((resolve) =>
    effect(() => {
      if (workerStatus.value?.phase.name === "ready") resolve();
    }),
  );
}
