/** The step that the editor has opened in this tab's playground. */
import { loadInput, saveInput } from "../../api/userStorage";

interface TargetStep {
  fileName: string;
  stepId: string;
  networkId: string;
}

const KEY = "lesson-target-step";

export const loadTargetStep = () => loadInput<TargetStep>(KEY);
export const saveTargetStep = (target: TargetStep | null) => saveInput(KEY, target);
