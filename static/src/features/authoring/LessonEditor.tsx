/** The editor's frame: its toolbar, and the form or the YAML beside the preview. */
import { ArrowLeft, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { reconnectionCount } from "../../api/client";
import { IconButton, SegmentedControl } from "../../components/controls";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { ConflictNotice } from "./ConflictNotice";
import * as editor from "./editorState";
import { IssueList } from "./IssueList";
import { getTitle } from "./lessonDocument";
import { SourceEditor } from "./SourceEditor";
import { StepForm } from "./StepForm";
import { StepList } from "./StepList";
import { StepPreview } from "./StepPreview";

export function LessonEditor() {
  const { runAction, isPending, errorAlert } = useAction();
  const isLoaded = editor.format.value !== null;
  useEffect(() => void (isLoaded || runAction(editor.openLesson)), [reconnectionCount.value]);
  if (isLoaded) return <Workspace />;
  return (
    <main class="lesson-index">
      {isPending ? <LoadingIndicator /> : errorAlert}
      <a href="?edit">{t("editor-own-lessons")}</a>
    </main>
  );
}

/** A number field commits its text when it loses the focus. */
async function commitAndSave(): Promise<void> {
  const focusedField = document.querySelector<HTMLElement>("input.number:focus");
  focusedField?.blur();
  await new Promise((resolve) => setTimeout(resolve)); // The field renders its new value.
  focusedField?.focus();
  const invalidField = document.querySelector<HTMLInputElement>("input.number:invalid");
  if (invalidField) throw new Error(invalidField.validationMessage);
  await editor.saveLesson();
}

function Workspace() {
  const lesson = editor.lesson.value;
  const [prefersSource, setPrefersSource] = useState(!lesson);
  const showsSource = prefersSource || !lesson;
  const { runAction, isPending, errorAlert } = useAction();
  const save = () => isPending || runAction(commitAndSave);
  // The error of a failed save no longer applies once the source has changed.
  useEffect(() => void (isPending || runAction(async () => {})), [editor.source.value]);
  useEffect(() => {
    function saveOnShortcut(event: KeyboardEvent) {
      if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
      event.preventDefault();
      save();
    }
    addEventListener("keydown", saveOnShortcut);
    return () => removeEventListener("keydown", saveOnShortcut);
  });
  const statusId = !editor.isDirty.value
    ? "saved"
    : editor.savedFile.value
      ? "unsaved"
      : "never-saved";
  return (
    <main class="lesson-editor">
      <div class="editor-header">
        <div class="row toolbar">
          <a
            class="button icon"
            href="?edit"
            aria-label={t("editor-own-lessons")}
            title={t("editor-own-lessons")}
          >
            <ArrowLeft size={18} aria-hidden />
          </a>
          <h2>{getTitle(lesson, editor.textLanguage.value) || editor.fileName}</h2>
          <span class="secondary-text" id="save-status" role="status">
            {t(`editor-${statusId}`)}
          </span>
          <SegmentedControl
            label={t("editor-view")}
            value={showsSource}
            options={lesson ? [false, true] : [true]}
            formatOption={(isSource) => t(isSource ? "editor-yaml" : "editor-form")}
            onChange={setPrefersSource}
          />
          <IconButton
            icon={Undo2}
            label={t("editor-undo")}
            disabled={!editor.canUndo.value}
            onClick={editor.undo}
          />
          <button type="button" class="primary" onClick={save}>
            {t("editor-save")}
          </button>
        </div>
        {errorAlert}
        {editor.hasConflict.value && <ConflictNotice />}
      </div>
      <StepList />
      <div class="editor-main">
        {showsSource ? <SourceEditor /> : <StepForm />}
        <IssueList showsSource={showsSource} onShowSource={() => setPrefersSource(true)} />
      </div>
      <StepPreview />
    </main>
  );
}
