import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../lib/i18n";

/** Black on white in both themes, because scanners expect that polarity. */
export function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { ecc: "M", border: 3 }), [text]);
  const path = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={t("qr-code")}
      data-link={text}
    >
      <path d={path.join("")} shape-rendering="crispEdges" />
    </svg>
  );
}
