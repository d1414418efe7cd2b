import { signal } from "@preact/signals";
import { LayoutGrid } from "lucide-preact";
import { lazy } from "../../components/lazy";
import { t } from "../../lib/i18n";
import { lessonStep } from "../lessons/lessonContext";

const SweepDialog = lazy(async () => (await import("./SweepDialog")).SweepDialog);

// Read on import, before the page rewrites its URL.
const linkedForm = new URLSearchParams(location.search).get("sweep");
// In a lesson, the dialog would cover the step's question.
const isDialogOpen = signal(linkedForm !== null && !lessonStep);
const setDialogOpen = (value: boolean) => {
  isDialogOpen.value = value;
};

export function SweepButton() {
  return (
    <button
      type="button"
      class="diagnosis borderless"
      data-help="sweep"
      onClick={() => setDialogOpen(true)}
    >
      <LayoutGrid size={15} aria-hidden />
      <span>{t("sweep")}</span>
    </button>
  );
}

/** Mounted separately from the button, so that it does not inherit the card's styles. */
export function SweepDialogHost() {
  return (
    isDialogOpen.value && (
      <SweepDialog linkedForm={linkedForm} onClose={() => setDialogOpen(false)} />
    )
  );
}
