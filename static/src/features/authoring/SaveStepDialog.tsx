/** "Save this screen as a step", in the playground. */
import "./setup";
import { useEffect, useState } from "preact/hooks";
import { api, readBody, type Schemas } from "../../api/client";
import { Field, Select } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { useAction } from "../../components/useAction";
import { language, t } from "../../lib/i18n";
import { DEFAULT_PANELS } from "../layout/partNames";
import { maximizedPanel, PANEL_NAMES } from "../layout/visibility";
import { enqueueCommand } from "../network/commands";
import { settings } from "../network/serverState";
import { selectedStage } from "../network/viewState";
import { loadDraft } from "./drafts";
import { CheckboxField } from "./fields";
import {
  asList,
  asText,
  generateStepId,
  getTitle,
  type Mapping,
  readLesson,
} from "./lessonDocument";
import {
  createFileName,
  fetchLessonFile,
  getEditorUrl,
  type LessonFileEntry,
  listLessonFiles,
} from "./lessonFiles";
import { PartChoices, type Parts } from "./PartChoices";
import { captureScreen, storeScreen } from "./screenCapture";
import { loadTargetStep, saveTargetStep } from "./targetStep";

/** In the full layout, these are inside the data panel or behind More. */
const FOLDED_CONTROLS =
  /^(dataset|samples|noise|split|features|loss|init|coefficients|target_loss|l1|schedule|dropout|validation)$/;

interface Context {
  format: Schemas["LessonFormat"];
  files: LessonFileEntry[];
  target?: { fileName: string; step: Mapping; isOpen: boolean };
}

async function loadContext(): Promise<Context> {
  const [format, files] = await Promise.all([
    readBody(api.GET("/api/v1/lesson-format")),
    listLessonFiles(),
  ]);
  const { fileName, stepId, networkId } = loadTargetStep() ?? {};
  const file = fileName && (loadDraft(fileName) ?? (await fetchLessonFile(fileName)));
  const step = file && readLesson(file.source)?.steps.find(({ id }) => id === stepId);
  const isOpen = networkId === settings.value.id;
  return { format, files, ...(step && { target: { fileName, step, isOpen } }) };
}

/** A step that is being set up keeps its own choices, and a new one gets what is on the screen. */
function getInitialParts({ format, target }: Context): Parts {
  const isOpen = (panel: string) => panel !== "microscope" || selectedStage.value !== null;
  if (target?.isOpen) {
    const controls = asList(target.step.controls).map(asText);
    const panels = new Set(asList(target.step.panels ?? DEFAULT_PANELS).map(asText));
    if (controls.includes("microscope") || isOpen("microscope")) panels.add("microscope");
    return { panels: [...panels], controls: controls.filter((name) => name !== "microscope") };
  }
  const panels: string[] = maximizedPanel.value
    ? [maximizedPanel.value]
    : PANEL_NAMES.filter(isOpen);
  const controls = format.controls.playground.filter((control) => {
    const panel = format.panel_by_control[control];
    const isFolded = FOLDED_CONTROLS.test(control) || control === "microscope";
    return !isFolded && (!panel || panels.includes(panel));
  });
  return { panels, controls };
}

export function SaveStepDialog({ onClose }: { onClose: () => void }) {
  const [context, setContext] = useState<Context | null>(null);
  const { runAction, errorAlert } = useAction();
  useEffect(() => void runAction(async () => setContext(await loadContext())), [runAction]);
  return (
    <Dialog title={t("save-as-step")} onClose={onClose}>
      {context ? <SaveStepForm context={context} /> : errorAlert}
    </Dialog>
  );
}

function SaveStepForm({ context }: { context: Context }) {
  const { format, files, target } = context;
  const ownFiles = files.filter((file) => !file.is_built_in);
  const [fileName, setFileName] = useState(target?.fileName ?? ownFiles[0]?.name ?? "");
  const [prefersReplacing, setPrefersReplacing] = useState(target?.isOpen ?? false);
  const [parts, setParts] = useState(() => getInitialParts(context));
  const [keepsWeights, setKeepsWeights] = useState(true);
  const [newStepId] = useState(generateStepId);
  const [result, setResult] = useState<Awaited<ReturnType<typeof storeScreen>> | null>(null);
  const { createSubmitHandler, isPending, errorAlert } = useAction();
  const replaceableStep = target?.fileName === fileName ? target.step : null;
  const replacedStep = prefersReplacing ? replaceableStep : null;

  async function saveStep({ lessonTitle, stepTitle = "" }: Record<string, string>) {
    await enqueueCommand(async () => {}); // A change of a setting may still be in flight.
    const screen = await captureScreen(
      settings.value.id,
      parts,
      keepsWeights,
      asText(replacedStep?.view),
    );
    setResult(
      await storeScreen(screen, {
        fileName: fileName || createFileName(lessonTitle, files),
        newLessonTitle: lessonTitle,
        stepId: replacedStep ? asText(replacedStep.id) : newStepId,
        stepTitle: stepTitle || getTitle(replacedStep, language.value),
      }),
    );
    saveTargetStep(null);
  }
  if (result)
    return (
      <div class="row toolbar">
        <p role="status">
          {t(result.isDraft ? "editor-step-drafted" : "editor-step-saved", {
            number: result.index + 1,
          })}
        </p>
        <a class="button primary align-end" href={getEditorUrl(result.fileName, result.index)}>
          {t("editor-open")}
        </a>
      </div>
    );
  const renderTitleField = (name: string, messageId: string) => (
    <Field label={t(messageId)}>
      <input class="text" name={name} pattern=".*\S.*" required />
    </Field>
  );
  return (
    <form class="editor-fields" onSubmit={createSubmitHandler(saveStep)}>
      <Field label={t("editor-lesson")}>
        <Select
          value={fileName}
          options={[...ownFiles.map(({ name }) => name), ""]}
          formatOption={(name) =>
            ownFiles.find((file) => file.name === name)?.title ?? t("editor-new-lesson")
          }
          onChange={setFileName}
        />
      </Field>
      {!fileName && renderTitleField("lessonTitle", "editor-lesson-title")}
      {replaceableStep && (
        <CheckboxField
          label={t("editor-replace-screen", { title: getTitle(replaceableStep, language.value) })}
          checked={prefersReplacing}
          onChange={setPrefersReplacing}
        />
      )}
      {!replacedStep && renderTitleField("stepTitle", "editor-title")}
      <PartChoices format={format} parts={parts} onChange={setParts} />
      {errorAlert}
      <div class="row toolbar">
        <CheckboxField
          label={t("editor-keep-weights")}
          checked={keepsWeights}
          onChange={setKeepsWeights}
        />
        <button type="submit" class="primary align-end" disabled={isPending}>
          {t("editor-save-step")}
        </button>
      </div>
    </form>
  );
}
