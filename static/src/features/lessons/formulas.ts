/** Typesets a lesson's TeX. It is loaded only for text that has a formula. */
import katex from "katex";

const link = Object.assign(document.createElement("link"), {
  rel: "stylesheet",
  href: KATEX_STYLES_URL,
});
const stylesLoaded = new Promise((resolve) => {
  link.onload = link.onerror = resolve;
});
document.head.append(link);

/** The page's security policy blocks style attributes, which KaTeX uses, but not `style.cssText`. */
function renderFormula(source: string, element: HTMLElement): void {
  const html = katex.renderToString(source, {
    displayMode: element.classList.contains("display"),
    errorColor: "currentcolor",
    maxSize: 20,
    strict: false,
    trust: false, // Disables \href, \includegraphics and \html….
  });
  element.innerHTML = html.replace(/<[^>]+>/g, (tag) => tag.replace(' style="', ' data-style="'));
  for (const child of element.querySelectorAll<HTMLElement>("[data-style]"))
    child.style.cssText = child.dataset.style ?? "";
}

/** An invalid formula is shown as its source, with the reason as its tooltip. */
export async function typesetFormulas(root: HTMLElement): Promise<void> {
  await stylesLoaded;
  for (const element of root.querySelectorAll<HTMLElement>(".math:not([data-typeset])")) {
    const source = element.textContent;
    element.dataset.typeset = "";
    try {
      renderFormula(source, element);
    } catch (error) {
      element.textContent = source;
      element.title = (error as Error).message;
      element.classList.add("invalid");
    }
    if (element.scrollWidth > element.clientWidth + 1) element.tabIndex = 0;
  }
}
