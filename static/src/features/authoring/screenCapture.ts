/** Turns the playground's current screen into the keys of a step, and stores them in a lesson. */
import { api, readBody } from "../../api/client";
import { language, t } from "../../lib/i18n";
import { buildQueryString } from "../network/urlSettings";
import { serializeViewState } from "../network/urlViewState";
import { viewedStep } from "../network/viewState";
import { type Draft, loadDraft, storeDraft } from "./drafts";
import {
  applyChanges,
  type Change,
  createSource,
  insertStep,
  type Mapping,
  readLesson,
} from "./lessonDocument";
import { fetchLessonFile, saveLessonFile } from "./lessonFiles";
import type { Parts } from "./PartChoices";

export async function captureScreen(
  id: string,
  parts: Parts,
  weights: boolean,
  oldView: string,
): Promise<Mapping> {
  const params = { path: { id }, query: { step: viewedStep.value, weights } };
  const network = await readBody(api.GET("/api/v1/networks/{id}/lesson-step", { params }));
  const hasMicroscope = parts.panels.includes("microscope");
  const view = serializeViewState().filter(([name]) => hasMicroscope || name !== "stage");
  // The sweep form is not part of the view state, so a replaced step keeps its own.
  view.push(...[...new URLSearchParams(oldView)].filter(([name]) => name === "sweep"));
  return { network, view: buildQueryString(view).slice(1) || undefined, ...parts };
}

export interface Destination {
  fileName: string;
  /** The title of the lesson to create, if there is none yet. */
  newLessonTitle?: string;
  /** A step with this id has its screen replaced, so that a repeated request adds no second step. */
  stepId: string;
  stepTitle: string;
}

/** Goes to the lesson's draft if it has one, because saving would publish its unfinished edits. */
export async function storeScreen(screen: Mapping, destination: Destination) {
  const { fileName, newLessonTitle, stepId, stepTitle } = destination;
  const draft = loadDraft(fileName);
  const base = draft ?? (newLessonTitle ? null : await fetchLessonFile(fileName));
  const createStep = (key: string) => ({ id: stepId, ...screen, [key]: { title: stepTitle } });
  let result: Draft;
  let index = 0;
  if (base) {
    const lesson = readLesson(base.source);
    if (!lesson) throw new Error(t("editor-lesson-invalid"));
    index = lesson.steps.findIndex(({ id }) => id === stepId);
    const changes = Object.entries(screen).map(
      ([key, value]): Change => [["steps", index, key], value],
    );
    const key = lesson[language.value] ? language.value : lesson.en ? "en" : "zh";
    const source =
      index < 0
        ? insertStep(base.source, lesson.steps.length, createStep(key))
        : applyChanges(base.source, changes);
    if (index < 0) index = lesson.steps.length;
    result = { source, version: base.version };
  } else if (newLessonTitle) {
    const key = language.value;
    result = {
      source: createSource({ [key]: { title: newLessonTitle }, steps: [createStep(key)] }),
      version: null,
    };
  } else throw new Error(t("editor-not-found", { name: fileName }));
  if (draft) storeDraft(fileName, { ...result, parentSource: draft.source });
  else await saveLessonFile(fileName, result);
  return { fileName, index, isDraft: draft !== undefined };
}
