/** Requests and names for the teacher's lesson files. */
import { ApiError, api, readBody, type Schemas } from "../../api/client";
import { language } from "../../lib/i18n";
import { type Draft, listDrafts } from "./drafts";
import { getTitle, readLesson } from "./lessonDocument";

export type LessonFileEntry = Schemas["LessonFileListItem"] & {
  hasDraft: boolean;
  isSaved: boolean;
};

const MAX_STEM_LENGTH = 40;

export const getEditorUrl = (name: string, stepIndex = 0) =>
  `lessons?${new URLSearchParams({ edit: name })}${stepIndex ? `&step=${stepIndex + 1}` : ""}`;

/** The server's files, and then the drafts that have no file. */
export async function listLessonFiles(): Promise<LessonFileEntry[]> {
  const files = await readBody(api.GET("/api/v1/lesson-files"));
  const drafts = new Map(Object.entries(listDrafts()));
  const saved = files.map((file) => {
    const hasDraft = !file.is_built_in && drafts.delete(file.name);
    return { ...file, hasDraft, isSaved: true };
  });
  const unsaved = [...drafts].map(([name, { source }]) => {
    const lesson = readLesson(source);
    return {
      ...{ name, id: name.replace(/\.ya?ml$/, ""), is_built_in: false, issue_count: 0 },
      title: getTitle(lesson, language.value) || name,
      step_count: lesson?.steps.length ?? 0,
      hasDraft: true,
      isSaved: false,
    };
  });
  return [...saved, ...unsaved];
}

/** Null if there is no such file. */
export function fetchLessonFile(name: string, built_in = false) {
  const params = { path: { name }, query: { built_in } };
  return readBody(api.GET("/api/v1/lesson-files/{name}", { params })).catch((error) => {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  });
}

export function saveLessonFile(name: string, { source, version }: Draft) {
  const options = { params: { path: { name } }, body: { source, version } };
  return readBody(api.PUT("/api/v1/lesson-files/{name}", options));
}

/** A name whose id is unused, since a file with a built-in lesson's id would replace it. */
export function createFileName(title: string, files: LessonFileEntry[]): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const slug = [...words.join("-")].slice(0, MAX_STEM_LENGTH).join("").replace(/-$/, "");
  // A leading number is not part of the id, and Windows reserves some short names.
  const stem = /^(\d|$|(con|prn|aux|nul|com\d|lpt\d)$)/.test(slug) ? `lesson-${slug || 1}` : slug;
  const usedIds = new Set(files.map(({ id }) => id.toLowerCase()));
  let id = stem;
  for (let number = 2; usedIds.has(id); number++) id = `${stem}-${number}`;
  return `${id}.yaml`;
}
