import { computed } from "@preact/signals";
import { BookPlus, Download, FolderOpen, Share2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { currentUser } from "../../api/currentUser";
import { lazy } from "../../components/lazy";
import { t } from "../../lib/i18n";
import { LayoutSwitch } from "../layout/LayoutSwitch";
import { hasLayoutChoice, isBasic, isControlVisible } from "../layout/visibility";
import { frame, settings } from "../network/serverState";
import { NameInput } from "./NameInput";
import { NotationControl } from "./NotationControl";

const DIALOGS = [
  {
    label: "my-networks",
    Icon: FolderOpen,
    Content: lazy(async () => (await import("./NetworksDialog")).NetworksDialog),
  },
  {
    label: "export",
    Icon: Download,
    Content: lazy(async () => (await import("./ExportDialog")).ExportDialog),
  },
  {
    label: "save-as-step",
    Icon: BookPlus,
    Content: lazy(async () => (await import("../authoring/SaveStepDialog")).SaveStepDialog),
  },
  {
    label: "share",
    Icon: Share2,
    Content: lazy(async () => (await import("./ShareDialog")).ShareDialog),
  },
];

const student = computed(() => frame.value.student);

function isDialogOffered(label: string): boolean {
  if (label !== "save-as-step") return !isBasic.value || label !== "export";
  return !IS_SITE && !isBasic.value && currentUser.value?.role === "teacher";
}

export function NetworkMenu() {
  const [openDialog, setOpenDialog] = useState<(typeof DIALOGS)[number] | null>(null);
  const { id, name } = settings.value;
  return (
    <>
      {student.value ? (
        <b class="student truncate">{t("students-network", { name: student.value })}</b>
      ) : (
        isControlVisible() && <NameInput id={id} name={name} />
      )}
      <span class="align-end" />
      <LayoutSwitch />
      {isControlVisible("notation") && <NotationControl />}
      {hasLayoutChoice.value &&
        DIALOGS.filter(({ label }) => isDialogOffered(label)).map((dialog) => (
          <button
            key={dialog.label}
            type="button"
            class="borderless"
            aria-label={t(dialog.label)}
            title={t(dialog.label)}
            onClick={() => setOpenDialog(dialog)}
          >
            <dialog.Icon size={17} aria-hidden />
            <span
              class={dialog.label === "share" ? "wide-only" : "wide-only widest-only"}
              hidden={dialog.label === "save-as-step"}
            >
              {t(dialog.label)}
            </span>
          </button>
        ))}
      {openDialog && <openDialog.Content onClose={() => setOpenDialog(null)} />}
    </>
  );
}
