/** The lesson step in the URL, if any, and the controls that it enables. */
import type { Schemas } from "../../api/client";
import { type Control, type PanelName, visibleParts } from "../layout/visibility";
import type { StepId } from "./navigation";

const query = new URLSearchParams(location.search);
const [id, step] = [query.get("lesson"), query.get("part")];

export const lessonStep = id && step ? { id, step } : null;
/** True in the editor's frame, whose URL lists the panels and controls of an unsaved step. */
export const isStepPreview = query.get("preview") === "step";
/** The parameters to preserve when a page rewrites its URL. */
export const lessonParameters = lessonStep
  ? [
      ["lesson", lessonStep.id],
      ["part", lessonStep.step],
    ]
  : [...query].filter(([name]) => isStepPreview && /^(preview|panels|controls)$/.test(name));

// Until the lesson has loaded.
if (lessonStep) visibleParts.value = { panels: ["network", "output", "loss"], controls: [] };
else if (isStepPreview)
  visibleParts.value = {
    panels: (query.get("panels") ?? "").split(",") as PanelName[],
    controls: (query.get("controls") ?? "").split(",") as Control[],
  };

export interface LessonPanelProps {
  stepId: StepId;
  /** Returns client-only state. The goal is rechecked when a signal that this reads changes. */
  buildAttempt: () => Schemas["GoalAttempt"];
  isRestartable?: boolean;
}
