import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reconnectionCount } from "../../api/client";
import { Dialog } from "../../components/Dialog";
import { t } from "../../lib/i18n";
import { adoptStyles } from "../../lib/styles";
import { loadImageUrl } from "./images";
import styles from "./prose.css" with { type: "text" };

adoptStyles(styles);

async function showImage(image: HTMLImageElement, onEnlarge: (image: HTMLImageElement) => void) {
  const name = image.dataset.image as string;
  image.dataset.alt ??= image.alt || name;
  try {
    image.src = await loadImageUrl(name);
  } catch {
    image.alt = t("image-unavailable", { name });
    return;
  }
  image.alt = image.dataset.alt;
  if (image.closest("a, button")) return;
  image.role = "button";
  image.tabIndex = 0;
  image.onclick = () => onEnlarge(image);
  image.onkeyup = ({ key }) => key === " " && onEnlarge(image);
  image.onkeydown = (event) => {
    if (event.key === "Enter") onEnlarge(image);
    if (event.key === "Enter" || event.key === " ") event.preventDefault();
  };
}

/** The server renders `html` from a lesson's Markdown, and escapes any raw HTML. */
export function LessonHtml({ html, block }: { html: string; block?: boolean }) {
  const Tag = (block ? "div" : "span") as "div";
  const rootRef = useRef<HTMLDivElement>(null);
  const [enlargedImage, setEnlargedImage] = useState<HTMLImageElement | null>(null);
  useLayoutEffect(() => {
    const root = rootRef.current as HTMLElement;
    // If KaTeX fails to load, the formulas stay readable as TeX.
    if (root.querySelector(".math"))
      import("./formulas").then(({ typesetFormulas }) => typesetFormulas(root)).catch(() => {});
    for (const image of root.querySelectorAll<HTMLImageElement>("img[data-image]:not([src])"))
      showImage(image, setEnlargedImage);
  }, [html, reconnectionCount.value]);
  return (
    <>
      <Tag ref={rootRef} class="prose" dangerouslySetInnerHTML={{ __html: html }} />
      {enlargedImage && (
        <Dialog wide title={t("enlarged-image")} onClose={() => setEnlargedImage(null)}>
          <img class="enlarged-image" src={enlargedImage.src} alt={enlargedImage.alt} />
        </Dialog>
      )}
    </>
  );
}
