import { t } from "../../lib/i18n";

const DENDRITES =
  "M92 46 62 30 26 22M62 30 48 8M86 54H52L16 44M52 54 22 66M92 62 66 78 34 86M66 78 58 96";
const AXON = "M122 54c30-12 50 12 78 2s34-2 44-2M244 54l26-18M244 54h32M244 54l26 18";

export function NeuronFigure() {
  return (
    // The viewBox scales the text, so a size in rem would scale it twice.
    <svg
      class="neuron-figure"
      style={{ fontSize: "14px" }}
      viewBox="0 0 290 120"
      role="img"
      aria-label={t("neuron-figure")}
    >
      <path class="dendrites" d={DENDRITES} />
      <path class="axon" d={AXON} />
      <circle cx="104" cy="54" r="20" />
      <text x="104" y="60" class="sum" style={{ fontSize: "18px" }}>
        Σ
      </text>
      <text x="60" y="114">
        {t("dendrites")}: x, w
      </text>
      <text x="120" y="20">
        {t("cell-body")}: z
      </text>
      <text x="204" y="88">
        {t("axon")}: a
      </text>
    </svg>
  );
}
