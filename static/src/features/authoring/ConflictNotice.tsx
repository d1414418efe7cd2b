/** The choices after the file has been saved or deleted elsewhere. */
import { ConfirmButton } from "../../components/ConfirmButton";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { storeDraft } from "./drafts";
import * as editor from "./editorState";
import { createFileName, getEditorUrl, listLessonFiles } from "./lessonFiles";

async function openAsCopy(): Promise<void> {
  const name = createFileName(editor.savedFile.value?.id ?? "", await listLessonFiles());
  storeDraft(name, { source: editor.source.value, version: null });
  editor.revertToSavedFile();
  location.assign(getEditorUrl(name));
}

export function ConflictNotice() {
  const { runAction, isPending, errorAlert } = useAction();
  const exists = editor.savedFile.value !== null;
  return (
    <div class="row toolbar conflict" role="alert">
      <p>{t(exists ? "editor-conflict" : "editor-conflict-deleted")}</p>
      <button
        type="button"
        hidden={!exists}
        disabled={isPending}
        onClick={() => runAction(openAsCopy)}
      >
        {t("editor-keep-both")}
      </button>
      <button type="button" hidden={!exists} onClick={editor.revertToSavedFile}>
        {t("editor-load-saved")}
      </button>
      <ConfirmButton
        label={t("editor-save-mine")}
        warning={exists ? t("editor-save-mine-warning") : null}
        onConfirm={() => runAction(() => editor.saveLesson(true))}
      />
      {errorAlert}
    </div>
  );
}
