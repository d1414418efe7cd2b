/** The lesson that is being edited: its source, its saved version, its undo history and its preview. */
import { batch, computed, signal } from "@preact/signals";
import { ApiError, api, readBody, type Schemas } from "../../api/client";
import { createQuery } from "../../api/createQuery";
import { replaceUrl } from "../../lib/history";
import { language, t } from "../../lib/i18n";
import { isDraftPersistent, loadDraft, removeDraft, storeDraft } from "./drafts";
import { applyChanges, type Change, type Path, readLesson } from "./lessonDocument";
import { fetchLessonFile, getEditorUrl, listLessonFiles, saveLessonFile } from "./lessonFiles";

const MAX_UNDO_COUNT = 100;
const query = new URLSearchParams(location.search);

export const fileName = query.get("edit") ?? "";
export const format = signal<Schemas["LessonFormat"] | null>(null);
export const source = signal("");
export const savedFile = signal<Schemas["LessonSource"] | null>(null);
/** The version that `source` started from. */
const baseVersion = signal<string | null>(null);
const undoStack = signal<string[]>([]);
const requestedStepIndex = signal(Math.max(0, Math.floor(Number(query.get("step"))) - 1) || 0);
export const textLanguage = signal(language.value);
/** Incremented when an image is added or deleted, which can change the issues. */
export const imageRevision = signal(0);
let lastEditKey = "";
let hasDraft = false;

export const lesson = computed(() => readLesson(source.value));
export const isDirty = computed(() => source.value !== savedFile.value?.source);
export const hasConflict = computed(() => baseVersion.value !== (savedFile.value?.version ?? null));
export const canUndo = computed(() => undoStack.value.length > 0);
export const stepIndex = computed(() =>
  Math.min(requestedStepIndex.value, (lesson.value?.steps.length ?? Infinity) - 1),
);
export const step = computed(() => lesson.value?.steps[stepIndex.value] ?? {});

export const preview = createQuery(
  () => format.value && ([source.value, textLanguage.value, imageRevision.value] as const),
  async ([source, lang]) => {
    const options = { params: { query: { lang } }, body: { source } };
    return { source, ...(await readBody(api.POST("/api/v1/lesson-previews", options))) };
  },
);

export async function openLesson(): Promise<void> {
  const [files, lessonFormat] = await Promise.all([
    listLessonFiles(),
    readBody(api.GET("/api/v1/lesson-format")),
  ]);
  const exists = files.some((file) => file.name === fileName && file.isSaved && !file.is_built_in);
  const file = exists ? await fetchLessonFile(fileName) : null;
  const draft = loadDraft(fileName) ?? file;
  if (!draft) throw new Error(t("editor-not-found", { name: fileName }));
  batch(() => {
    savedFile.value = file;
    source.value = draft.source;
    baseVersion.value = draft.source === file?.source ? file.version : draft.version;
    format.value = lessonFormat;
  });
  if (lesson.value && !lesson.value[textLanguage.value])
    textLanguage.value = lesson.value.en ? "en" : "zh";
  hasDraft = draft !== file;
  synchronizeDraft();
  addEventListener("storage", () => {
    const extendedDraft = loadDraft(fileName);
    if (extendedDraft?.parentSource === source.value) setSource(extendedDraft.source);
  });
  addEventListener("beforeunload", (event) => {
    if (isDirty.value && !isDraftPersistent(fileName, source.value)) event.preventDefault();
  });
}

function synchronizeDraft(): void {
  if (isDirty.value) storeDraft(fileName, { source: source.value, version: baseVersion.value });
  else if (hasDraft) removeDraft(fileName); // Otherwise any stored draft is another tab's.
  hasDraft = isDirty.value;
}

export function selectStep(index: number): void {
  requestedStepIndex.value = index;
  replaceUrl(getEditorUrl(fileName, index));
}

/** Consecutive edits with the same `editKey`, such as typing in one field, are undone together. */
export function setSource(newSource: string, editKey = ""): void {
  if (newSource === source.value) return;
  if (!editKey || editKey !== lastEditKey)
    undoStack.value = [...undoStack.value, source.value].slice(-MAX_UNDO_COUNT);
  lastEditKey = editKey;
  source.value = newSource;
  synchronizeDraft();
}

export function undo(): void {
  source.value = undoStack.value.at(-1) ?? source.value;
  undoStack.value = undoStack.value.slice(0, -1);
  lastEditKey = "";
  synchronizeDraft();
}

export function changeLesson(...changes: Change[]): void {
  const isTyping = changes.length === 1 && typeof changes[0][1] === "string";
  setSource(applyChanges(source.value, changes), isTyping ? changes[0][0].join() : "");
}

/** The paths are relative to the selected step. */
export function changeStep(...changes: Change[]): void {
  const prefix: Path = ["steps", stepIndex.value];
  changeLesson(...changes.map(([path, value]): Change => [[...prefix, ...path], value]));
}

/** With `shouldOverwrite`, replaces the version that caused the conflict. */
export async function saveLesson(shouldOverwrite = false): Promise<void> {
  const version = shouldOverwrite ? (savedFile.value?.version ?? null) : baseVersion.value;
  try {
    const file = await saveLessonFile(fileName, { source: source.value, version });
    batch(() => {
      savedFile.value = file;
      baseVersion.value = file.version;
    });
    synchronizeDraft(); // Anything that was typed during the request stays a draft.
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    savedFile.value = await fetchLessonFile(fileName);
    if (!hasConflict.value) throw error;
  }
}

/** Undo restores the discarded source. */
export function revertToSavedFile(): void {
  if (!savedFile.value) return;
  baseVersion.value = savedFile.value.version;
  setSource(savedFile.value.source);
}
