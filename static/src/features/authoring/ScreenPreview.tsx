/** The step's page in a scaled-down frame. It is inert, so its draft network is never stored. */
import { useEffect, useRef, useState } from "preact/hooks";
import { api, readBody, reconnectionCount, type Schemas } from "../../api/client";
import { language, t } from "../../lib/i18n";
import { theme } from "../../lib/theme";
import { asMapping, asText, type Mapping } from "./lessonDocument";

const RELOAD_DELAY_MILLISECONDS = 400;
/** The narrowest page that has the desktop layout. */
const FRAME_WIDTH = 1180;

export function ScreenPreview({ step, fields }: { step: Schemas["Step"]; fields: Mapping }) {
  const [url, setUrl] = useState("");
  const [scale, setScale] = useState(0);
  const containerRef = useRef<HTMLDivElement>(null);
  const page = asText(fields.page) || "playground";
  const parts = `preview=step&panels=${step.panels}&controls=${step.controls}&${asText(fields.view)}`;
  const networkJson = JSON.stringify(asMapping(fields.network));

  useEffect(() => {
    let isCurrent = true;
    async function buildUrl() {
      if (page !== "playground") return `${page}?${parts}`;
      const options = { params: { query: { draft: true } }, body: JSON.parse(networkJson) };
      return `./?network=${(await readBody(api.POST("/api/v1/networks", options))).id}&${parts}`;
    }
    const timer = setTimeout(async () => {
      const newUrl = await buildUrl().catch(() => ""); // The list of issues has the reason.
      if (isCurrent) setUrl(newUrl);
    }, RELOAD_DELAY_MILLISECONDS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [page, parts, networkJson, reconnectionCount.value]);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      setScale(entry.contentRect.width / FRAME_WIDTH),
    );
    observer.observe(containerRef.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="screen-preview" ref={containerRef}>
      {url && (
        // A new element for each URL, since changing `src` would add to the tab's history.
        <iframe
          key={url + language.value + theme.value}
          title={t("editor-screen-section")}
          src={url}
          inert
          width={FRAME_WIDTH}
          height={FRAME_WIDTH * 0.6}
          style={{ scale: String(scale) }}
        />
      )}
    </div>
  );
}
