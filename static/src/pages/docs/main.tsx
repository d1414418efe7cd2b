import "swagger-ui-dist/swagger-ui.css";
import "../../components/base.css";
import "../../components/controls.css";
import "./docs.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import SwaggerUI from "swagger-ui-dist/swagger-ui-es-bundle.js";
import { fetchResource } from "../../api/client";
import { Header } from "../../components/Header";
import { initializePage } from "../../components/page";
import { theme } from "../../lib/theme";

const root = initializePage("docs-title");
effect(() => void document.documentElement.classList.toggle("dark-mode", theme.value === "dark"));
render(
  <>
    <Header />
    <main id="reference" lang="en" />
  </>,
  root,
);

const description = await (await fetchResource("openapi.json")).json();
// Use the page's base URL, to keep a proxy's path prefix.
const servers = [{ url: new URL(".", location.href).href.slice(0, -1) }];
const reference = document.getElementById("reference") as HTMLElement;
SwaggerUI({
  spec: { ...description, servers },
  domNode: reference,
  validatorUrl: null,
  defaultModelsExpandDepth: -1, // Each call shows its own schemas.
  syntaxHighlight: false, // Its colours have insufficient contrast.
});

// Swagger UI omits the labels of its editor and selects, and the tab stops of scrollable blocks.
new MutationObserver(() => {
  for (const editor of reference.querySelectorAll("textarea")) editor.ariaLabel = "Request body";
  for (const list of reference.querySelectorAll<HTMLElement>("[data-param-name] select")) {
    list.ariaLabel = list.closest("tr")?.dataset.paramName ?? null;
  }
  for (const box of reference.querySelectorAll<HTMLElement>(".microlight")) box.tabIndex = 0;
}).observe(reference, { childList: true, subtree: true });
