/** The teacher's lessons, and the built-in lessons to copy. */
import { Copy, PencilLine, Plus, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api, reconnectionCount } from "../../api/client";
import { ConfirmButton } from "../../components/ConfirmButton";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { useAction } from "../../components/useAction";
import { language, t } from "../../lib/i18n";
import { removeDraft } from "./drafts";
import { getEditorUrl, type LessonFileEntry, listLessonFiles } from "./lessonFiles";
import { NewLessonDialog } from "./NewLessonDialog";

export function LessonFileList() {
  const [files, setFiles] = useState<LessonFileEntry[] | null>(null);
  const [dialog, setDialog] = useState<{ original?: LessonFileEntry } | null>(null);
  const { runAction, isPending, errorAlert } = useAction();
  const loadFiles = async () => setFiles(await listLessonFiles());
  useEffect(() => void runAction(loadFiles), [language.value, reconnectionCount.value]);
  if (!files)
    return <main class="lesson-index">{isPending ? <LoadingIndicator /> : errorAlert}</main>;

  async function deleteFile({ name, isSaved }: LessonFileEntry) {
    try {
      if (isSaved) await api.DELETE("/api/v1/lesson-files/{name}", { params: { path: { name } } });
      removeDraft(name);
    } finally {
      await loadFiles();
    }
  }
  const ownFiles = files.filter((file) => !file.is_built_in);
  const renderCopyButton = (file: LessonFileEntry) => (
    <button type="button" onClick={() => setDialog({ original: file })}>
      <Copy size={15} aria-hidden />
      {t("editor-copy")}
    </button>
  );
  return (
    <main class="lesson-index lesson-files">
      <div class="row toolbar">
        <h2>{t("editor-own-lessons")}</h2>
        <button type="button" class="primary align-end" onClick={() => setDialog({})}>
          <Plus size={16} aria-hidden />
          {t("editor-new-lesson")}
        </button>
      </div>
      {errorAlert}
      {!ownFiles.length && <p class="empty-state">{t("editor-no-lessons")}</p>}
      <ul class="card own" hidden={!ownFiles.length}>
        {ownFiles.map((file) => (
          <li key={file.name}>
            <FileDescription file={file} />
            <a class="button" href={getEditorUrl(file.name)}>
              <PencilLine size={15} aria-hidden />
              {t("editor-edit")}
            </a>
            {renderCopyButton(file)}
            <ConfirmButton
              icon={Trash2}
              label={t("delete")}
              warning={t("editor-delete-warning")}
              onConfirm={() => isPending || runAction(() => deleteFile(file))}
            />
          </li>
        ))}
      </ul>
      <h2>{t("editor-built-in-lessons")}</h2>
      <ul class="card built-in">
        {files
          .filter((file) => file.is_built_in)
          .map((file) => (
            <li key={file.name}>
              <FileDescription file={file} isReplaced={ownFiles.some(({ id }) => id === file.id)} />
              {renderCopyButton(file)}
            </li>
          ))}
      </ul>
      {dialog && <NewLessonDialog {...dialog} files={files} onClose={() => setDialog(null)} />}
    </main>
  );
}

function FileDescription({ file, isReplaced }: { file: LessonFileEntry; isReplaced?: boolean }) {
  const details = [
    t("editor-step-count", { count: file.step_count }),
    !file.is_built_in && file.name,
    isReplaced && t("editor-replaced"),
    file.hasDraft && t(file.isSaved ? "editor-unsaved" : "editor-never-saved"),
    file.issue_count && t("editor-issue-count", { count: file.issue_count }),
  ];
  return (
    <div class="description">
      <b>{file.title}</b>
      <span class="secondary-text">{details.filter(Boolean).join(" · ")}</span>
    </div>
  );
}
