/** The gradients page's state: the formula, the evaluation point and the server's response. */

import { computed, effect, signal } from "@preact/signals";
import { api, readBody, type Schemas } from "../../api/client";
import { createQuery } from "../../api/createQuery";
import { loadInput, saveInput } from "../../api/userStorage";
import { embedParameters, replaceUrl } from "../../lib/history";
import { isPresenting } from "../../lib/presenting";
import { lessonParameters } from "../lessons/lessonContext";

export const TABS = ["automatic", "graphs", "symbolic", "numerical", "network", "step"] as const;

export const EXAMPLES: Record<string, [string, Record<string, number>]> = {
  baydin: ["ln(x1) + x1*x2 - sin(x2)", { x1: 2, x2: 5 }],
  neuron: ["1/(exp(-(w x + b)) + 1)", { w: 0, x: 1, b: 0 }],
  shared: ["u = x y; u + sin(u)", { x: 1, y: 2 }],
  repeated: ["sin(2 pi x) + sin(2 pi x)²", { x: 0.1 }],
  branch: ["if(x > 0, x² + sin(x), exp(x) - 1)", { x: 1 }],
  logistic: ["a = 4x(1-x); b = 4a(1-a); 4b(1-b)", { x: 0.2 }],
};

const query = new URLSearchParams(location.search);
const linkedPoint = (query.get("at") ?? "").split(",").map((pair) => pair.split(":"));

export const formulaText = signal(query.get("f") ?? EXAMPLES.baydin[0]);
export const evaluationPoint = signal<Record<string, number>>(
  query.has("f")
    ? Object.fromEntries(
        linkedPoint
          .filter(([, value]) => Number.isFinite(+value))
          .map(([name, value]) => [name, +value]),
      )
    : EXAMPLES.baydin[1],
);

/** The formula in the URL, which is the last one that parsed. */
const linkedText = signal(query.get("f"));
const savedInput = loadInput<{
  text: string;
  at: typeof evaluationPoint.value;
  linkedText: string;
}>("gradients");
if (
  savedInput &&
  (query.has("f") ? savedInput.linkedText === query.get("f") : !lessonParameters.length)
)
  [formulaText.value, evaluationPoint.value] = [savedInput.text, savedInput.at];
effect(() => {
  saveInput("gradients", {
    text: formulaText.value,
    at: evaluationPoint.value,
    linkedText: linkedText.value,
  });
});

export const tab = signal(TABS.find((option) => option === query.get("tab")) ?? TABS[0]);
export const selectedVariable = signal<string | null>(null);

export const {
  result: derivatives,
  error,
  state: requestStatus,
} = createQuery(
  () =>
    formulaText.value.trim()
      ? {
          expression: formulaText.value,
          at: evaluationPoint.value,
          variable: selectedVariable.value,
          default: 1,
          explain: true,
        }
      : null,
  (body) => readBody(api.POST("/api/v1/derivatives", { body })),
);

/** If the formula parses but evaluation fails, the error's context has its variables. */
export const variables = computed(
  () => error.value?.context.variables ?? Object.keys(derivatives.value?.at ?? {}),
);
/** The variable of the single-variable views. */
export const variable = computed(
  () => variables.value.find((name) => name === selectedVariable.value) ?? variables.value[0],
);

export type Explanation = Schemas["Explanation"];

effect(() => {
  if (!derivatives.value || requestStatus.value !== "current") return;
  const point = Object.entries(derivatives.value.at).map((pair) => pair.join(":"));
  const parameters = new URLSearchParams([
    ...embedParameters,
    ...(isPresenting.value ? [["layout", "present"]] : []),
    ...lessonParameters,
    ["f", formulaText.peek()],
    ["at", point.join()],
    ["tab", tab.value],
  ]);
  linkedText.value = formulaText.peek();
  replaceUrl(`?${parameters}`);
});
