/** The conditions of the step's goal. */
import { X } from "lucide-preact";
import { IconButton, Menu, Select } from "../../components/controls";
import { ignoreSecondClick } from "../../lib/events";
import { t } from "../../lib/i18n";
import { FRACTION_FACTS } from "../lessons/StepGoal";
import { changeStep, format, step } from "./editorState";
import { NumberField } from "./fields";
import { asMapping, asText, type Mapping } from "./lessonDocument";

/** The keys of each comparison. `equal` is a bare number. */
const KEYS_BY_COMPARISON = {
  min: ["min"],
  max: ["max"],
  range: ["min", "max"],
  near: ["near", "within"],
  equal: [],
};
type Comparison = keyof typeof KEYS_BY_COMPARISON;
const DEFAULT_TOLERANCE = 0.001;
const UNLABELLED_FACTS = ["answer", "way", "status"]; // Students never see their values.

export const getPageKey = (step: Mapping) =>
  step.exercise ? "exercise" : asText(step.page) || "playground";

export function formatFactName(fact: string): string {
  if (UNLABELLED_FACTS.includes(fact)) return t(`editor-fact-${fact}`);
  return Object.values(format.value?.facts ?? {})
    .flat()
    .includes(fact)
    ? t(`fact-${fact}`)
    : fact;
}

const getWords = (fact: string): string[] | undefined =>
  new Map(Object.entries(format.value?.fact_words ?? {})).get(fact);

function createCondition(fact: string): unknown {
  if (fact === "answer") return { near: 0, within: 0.01 };
  if (FRACTION_FACTS.includes(fact)) return { min: 0.9 };
  return getWords(fact)?.[0] ?? (/loss|error/.test(fact) ? { max: 0.1 } : { min: 1 });
}

export function GoalFields() {
  const goal = asMapping(step.value.goal);
  const facts = Object.keys(goal);
  const unusedFacts = (format.value?.facts[getPageKey(step.value)] ?? []).filter(
    (fact) => !facts.includes(fact),
  );
  const removeFact = (fact: string) =>
    changeStep([facts.length > 1 ? ["goal", fact] : ["goal"], undefined]);
  return (
    <fieldset class="editor-fields">
      <legend>{t(facts.length ? "editor-goal" : "editor-no-goal")}</legend>
      {facts.map((fact) => (
        <div key={fact} class="row condition">
          <span class="fact">{formatFactName(fact)}</span>
          <ConditionFields fact={fact} condition={goal[fact]} />
          <IconButton
            icon={X}
            size={16}
            label={t("editor-remove-condition", { fact: formatFactName(fact) })}
            onClick={ignoreSecondClick(() => removeFact(fact))}
          />
        </div>
      ))}
      {unusedFacts.length > 0 && (
        <Menu
          label={t("editor-add-condition")}
          options={unusedFacts}
          formatOption={(fact) => formatFactName(fact)}
          onChange={(fact) => changeStep([["goal", fact], createCondition(fact)])}
        />
      )}
    </fieldset>
  );
}

function getComparison(bounds: Mapping): Comparison {
  if ("near" in bounds) return "near";
  if ("min" in bounds) return "max" in bounds ? "range" : "min";
  return "max" in bounds ? "max" : "equal";
}

function ConditionFields({ fact, condition }: { fact: string; condition: unknown }) {
  const [name, words] = [formatFactName(fact), getWords(fact)];
  const setCondition = (value: unknown) => changeStep([["goal", fact], value]);
  if (words) {
    const prefix = UNLABELLED_FACTS.includes(fact) ? `editor-${fact}` : fact;
    const formatWord = (word: string) => (words.includes(word) ? t(`${prefix}-${word}`) : word);
    return (
      <Select
        label={name}
        value={asText(condition)}
        options={words}
        formatOption={formatWord}
        onChange={setCondition}
      />
    );
  }
  const bounds = asMapping(condition);
  const comparison = getComparison(bounds);
  const scale = FRACTION_FACTS.includes(fact) ? 100 : 1;
  function selectComparison(selected: Comparison) {
    const value = Number(bounds.near ?? bounds.min ?? bounds.max ?? condition) || 0;
    const entries = KEYS_BY_COMPARISON[selected].map((key) => [
      key,
      key === "within" ? 0.01 : value,
    ]);
    setCondition(entries.length ? Object.fromEntries(entries) : value);
  }
  return (
    <>
      <Select
        label={t("editor-comparison", { fact: name })}
        value={comparison}
        options={Object.keys(KEYS_BY_COMPARISON) as Comparison[]}
        formatOption={(option) => t(`editor-comparison-${option}`)}
        onChange={selectComparison}
      />
      {comparison === "equal" && (
        <NumberField label={name} value={condition} scale={scale} onChange={setCondition} />
      )}
      {KEYS_BY_COMPARISON[comparison].map((key, index) => (
        <>
          {index > 0 && (key === "within" ? "±" : "–")}
          <NumberField
            key={key}
            label={`${name}: ${t(`editor-comparison-${key}`)}`}
            value={bounds[key] ?? DEFAULT_TOLERANCE}
            scale={scale}
            onChange={(value) => changeStep([["goal", fact, key], value])}
          />
        </>
      ))}
      {scale === 100 && "%"}
    </>
  );
}
