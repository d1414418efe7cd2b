/** Starts a draft: an empty lesson, or a copy of `original`. */
import { useState } from "preact/hooks";
import { Field } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { useAction } from "../../components/useAction";
import { language, t } from "../../lib/i18n";
import { loadDraft, storeDraft } from "./drafts";
import { CheckboxField } from "./fields";
import { applyChanges, createSource, generateStepId, readLesson } from "./lessonDocument";
import { createFileName, fetchLessonFile, getEditorUrl, type LessonFileEntry } from "./lessonFiles";

interface Props {
  original?: LessonFileEntry;
  files: LessonFileEntry[];
  onClose: () => void;
}

async function buildSource(title: string, original?: LessonFileEntry): Promise<string> {
  const key = language.value;
  if (!original) {
    const step = {
      id: generateStepId(),
      controls: ["play"],
      [key]: { title: t("editor-new-step") },
    };
    return createSource({ [key]: { title }, steps: [step] });
  }
  const { name, is_built_in } = original;
  const file = (!is_built_in && loadDraft(name)) || (await fetchLessonFile(name, is_built_in));
  if (!file) throw new Error(t("editor-not-found", { name }));
  const lesson = readLesson(file.source);
  if (!lesson || title === original.title) return file.source;
  const languages = (["en", "zh"] as const).filter((name) => lesson[name]);
  return applyChanges(
    file.source,
    languages.map((name) => [[name, "title"], title]),
  );
}

export function NewLessonDialog({ original, files, onClose }: Props) {
  const [replacesOriginal, setReplacesOriginal] = useState(false);
  const { createSubmitHandler, isPending, errorAlert } = useAction();
  const canReplace =
    original?.is_built_in && files.filter(({ id }) => id === original.id).length < 2;
  async function createDraft({ title }: Record<string, string>) {
    const name = original && replacesOriginal ? original.name : createFileName(title, files);
    storeDraft(name, { source: await buildSource(title.trim(), original), version: null });
    location.assign(getEditorUrl(name));
  }
  return (
    <Dialog title={t(original ? "editor-copy-lesson" : "editor-new-lesson")} onClose={onClose}>
      <form class="editor-fields" onSubmit={createSubmitHandler(createDraft)}>
        <Field label={t("editor-lesson-title")}>
          <input
            class="text"
            name="title"
            defaultValue={original?.title}
            pattern=".*\S.*"
            required
            autofocus
          />
        </Field>
        {canReplace && (
          <CheckboxField
            label={t("editor-replace-built-in")}
            checked={replacesOriginal}
            onChange={setReplacesOriginal}
          />
        )}
        {errorAlert}
        <button type="submit" class="primary align-end" disabled={isPending}>
          {t("editor-start")}
        </button>
      </form>
    </Dialog>
  );
}
