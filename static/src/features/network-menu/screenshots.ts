/** Exports parts of the page as high-resolution PNG files. */
import fontFile from "../../../generated/inter.woff2";
import { fetchResource } from "../../api/client";
import { pixelRatioOverride } from "../../components/Canvas";
import { saveFile } from "../../lib/download";
import { palette } from "../../lib/theme";
import { settings } from "../network/serverState";

const SCALE = 3;
const SELECTORS = { diagram: ".diagram", output: ".card.output", curve: ".card.loss" };
export const SCREENSHOT_TARGETS = Object.keys(SELECTORS) as (keyof typeof SELECTORS)[];

/** Inlines the font, because the Content Security Policy blocks the library's own request. */
async function loadFontCss(): Promise<{ cssText: string }> {
  const bytes = new Uint8Array(await (await fetchResource(`static/${fontFile}`)).arrayBuffer());
  const source = `url(data:font/woff2;base64,${btoa(String.fromCharCode(...bytes))})`;
  return {
    cssText: `@font-face { font-family: "Inter Variable"; font-weight: 400 620; src: ${source} }`,
  };
}

export async function saveScreenshot(target: keyof typeof SELECTORS): Promise<void> {
  const { domToBlob } = await import("modern-screenshot");
  const element = document.querySelector(SELECTORS[target]) as HTMLElement;
  element.classList.add("screenshot");
  // A cloned select keeps only `defaultSelected`.
  for (const option of element.querySelectorAll("option")) option.defaultSelected = option.selected;
  pixelRatioOverride.value = SCALE;
  try {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const image = await domToBlob(element, {
      scale: SCALE,
      backgroundColor: palette.value.card,
      font: await loadFontCss(),
    });
    saveFile(image, `${settings.value.name || "glassnet"}_${target}.png`);
  } finally {
    pixelRatioOverride.value = null;
    element.classList.remove("screenshot");
  }
}
