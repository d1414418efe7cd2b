/** The teacher's classes, one at a time. */
import {
  ClipboardList,
  GraduationCap,
  Pause,
  Plus,
  Send,
  Settings,
  Trophy,
  Users,
} from "lucide-preact";
import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import { api, readBody, type Schemas } from "../../api/client";
import { usePolling } from "../../api/usePolling";
import { IconButton, SegmentedControl, Select } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { ErrorAlert, useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { createPersistedSignal } from "../../lib/storage";
import { AssignmentsDialog } from "./AssignmentsDialog";
import { ChallengeDialog } from "./ChallengeDialog";
import { ClassForm, ClassSettingsDialog } from "./ClassForm";
import { buildClassParams, type ClassDialogProps } from "./classes";
import { Dashboard } from "./Dashboard";
import { HandoutDialog } from "./HandoutDialog";
import { JoinInstructions } from "./JoinInstructions";
import { ProgressDialog } from "./ProgressDialog";
import { RosterDialog } from "./RosterDialog";

const selectedClassCode = createPersistedSignal<string>("class", "");
const listClasses = () => readBody(api.GET("/api/v1/classes"));

const TOOL_DIALOGS = [
  { label: "roster", Icon: Users, Content: RosterDialog },
  { label: "send-to-all", Icon: Send, Content: HandoutDialog },
  { label: "challenge", Icon: Trophy, Content: ChallengeDialog },
  { label: "assignments", Icon: ClipboardList, Content: AssignmentsDialog },
  { label: "progress", Icon: GraduationCap, Content: ProgressDialog },
  { label: "class-settings", Icon: Settings, Content: ClassSettingsDialog },
];

export function TeacherHome({ user }: { user: Schemas["CurrentUser"] }) {
  const { value: classes, errorMessage: pollingError, refresh } = usePolling(listClasses, 3);
  const [openDialog, setOpenDialog] = useState<{
    Content: FunctionComponent<ClassDialogProps>;
    /** The dialog closes if this class is deleted elsewhere, rather than acting on another. */
    code: string;
  } | null>(null);
  const { runAction, errorAlert } = useAction();
  if (!classes)
    return (
      <main class="teacher">
        {pollingError ? <ErrorAlert text={pollingError} /> : <LoadingIndicator />}
      </main>
    );

  const closeDialog = () => {
    setOpenDialog(null);
    refresh();
  };
  const selectedClass = classes.find(({ code }) => code === selectedClassCode.value) ?? classes[0];
  if (!selectedClass) {
    return (
      <main class="narrow-page">
        <section class="card">
          <h2>{t("start-a-class")}</h2>
          <p>{t(user.classroom ? "start-explained" : "local-mode")}</p>
          <CreateClassForm onClose={closeDialog} />
        </section>
      </main>
    );
  }
  const classParams = buildClassParams(selectedClass);
  return (
    <main class="teacher">
      <div class="row toolbar">
        <Select
          label={t("nav-class")}
          value={selectedClass.code}
          options={classes.map(({ code }) => code)}
          formatOption={(code) => classes.find((item) => item.code === code)?.name}
          onChange={(code) => {
            selectedClassCode.value = code;
          }}
        />
        <IconButton
          icon={Plus}
          label={t("start-a-class")}
          onClick={() => setOpenDialog({ Content: CreateClassDialog, code: selectedClass.code })}
        />
        <SegmentedControl
          label={t("class-state")}
          value={selectedClass.state}
          options={["open", "locked", "closed"] as const}
          formatOption={(state) => t(`state-${state}`)}
          getTooltip={(state) => t(`state-${state}-hint`)}
          onChange={(state) =>
            runAction(() =>
              api
                .PATCH("/api/v1/classes/{code}", { ...classParams, body: { state } })
                .then(refresh),
            )
          }
        />
        <span class="align-end" />
        <button
          type="button"
          onClick={() => runAction(() => api.POST("/api/v1/classes/{code}/pause", classParams))}
        >
          <Pause size={16} aria-hidden />
          {t("pause-all")}
        </button>
        {TOOL_DIALOGS.map((tool) => (
          <button
            key={tool.label}
            type="button"
            onClick={() => setOpenDialog({ ...tool, code: selectedClass.code })}
          >
            <tool.Icon size={16} aria-hidden />
            {t(tool.label)}
          </button>
        ))}
      </div>
      {errorAlert}
      <ErrorAlert text={pollingError} />
      <JoinInstructions classSummary={selectedClass} user={user} />
      <Dashboard key={selectedClass.code} classSummary={selectedClass} />
      {openDialog?.code === selectedClass.code && (
        <openDialog.Content classSummary={selectedClass} onClose={closeDialog} />
      )}
    </main>
  );
}

function CreateClassForm({ onClose }: { onClose: () => void }) {
  return (
    <ClassForm
      submitLabel={t("create-class")}
      onSave={async (body) => {
        selectedClassCode.value = (await readBody(api.POST("/api/v1/classes", { body }))).code;
        onClose();
      }}
    />
  );
}

function CreateClassDialog({ onClose }: ClassDialogProps) {
  return (
    <Dialog title={t("start-a-class")} onClose={onClose}>
      <CreateClassForm onClose={onClose} />
    </Dialog>
  );
}
