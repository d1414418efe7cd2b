/** What every page of the static site adds: its notices, and its offline cache. */
import "./site.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import en from "../../../locales/en/site.ftl";
import zh from "../../../locales/zh/site.ftl";
import { workerStatus } from "../../api/site/connection";
import { prependMessages } from "../../lib/i18n";
import { SiteNotices } from "./SiteNotices";
import { installBuild } from "./updates";

prependMessages({ en, zh });
render(<SiteNotices />, document.body.appendChild(document.createElement("div")));

// An embedded page leaves the visitor's storage and bandwidth to the page around it.
if (window.top === window) {
  installBuild();
  const dispose = effect(() => {
    if (workerStatus.value?.storage.name !== "saved") return;
    navigator.storage?.persist?.(); // Otherwise the browser may evict the work to free space.
    queueMicrotask(() => dispose());
  });
}
