import type { PanelName } from "../layout/visibility";

const escapeAttribute = (text: string) =>
  text.replace(
    /[&<>"]/g,
    (character) => `&${{ "&": "amp", "<": "lt", ">": "gt", '"': "quot" }[character]};`,
  );

/** An `<iframe>` element that shows `panels` of the network at `link`. */
export function buildEmbedCode(link: string, panels: PanelName[], title: string): string {
  const url = new URL(link);
  url.search = [`embed=1&panels=${panels}`, url.search.slice(1)].filter(Boolean).join("&");
  return (
    `<iframe title="${escapeAttribute(title)}" width="600" height="400"` +
    ` style="border: 0; max-width: 100%" src="${escapeAttribute(url.href)}"></iframe>`
  );
}
