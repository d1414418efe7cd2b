/** The optional question. Every language has the same number of options. */
import { Plus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton } from "../../components/controls";
import { ignoreSecondClick } from "../../lib/events";
import { t } from "../../lib/i18n";
import { changeStep, step, textLanguage } from "./editorState";
import { asList, asMapping, asText, type Change } from "./lessonDocument";
import { getOtherLanguage, listLanguages } from "./localizedText";

const [MIN_OPTION_COUNT, MAX_OPTION_COUNT] = [2, 6];

const readOptions = (language: string) =>
  asList(asMapping(step.value[language]).options).map(asText);
const changeLanguages = (list: (language: string) => Change[], right: number | undefined) =>
  changeStep(...listLanguages(step.value).flatMap(list), [["right"], right]);

export function QuestionFields({ children }: { children: ComponentChildren }) {
  const [language, right] = [textLanguage.value, Number(step.value.right) || 0];
  const [ownOptions, otherOptions] = [readOptions(language), readOptions(getOtherLanguage())];
  const count = Math.max(ownOptions.length, otherOptions.length, MIN_OPTION_COUNT);
  const padOptions = (options: string[]) =>
    Array.from({ length: count }, (_, index) => options[index] ?? "");
  const hasQuestion =
    "right" in step.value ||
    listLanguages(step.value).some(
      (key) => asMapping(step.value[key]).question || readOptions(key).length,
    );

  const toggleQuestion = () =>
    changeLanguages(
      (key) => [
        [[key, "question"], hasQuestion ? undefined : ""],
        [[key, "options"], hasQuestion ? undefined : ["", ""]],
      ],
      hasQuestion ? undefined : 1,
    );
  const editOptions = (edit: (options: string[]) => string[], newRight: number) =>
    changeLanguages(
      (key) => [[[key, "options"], edit(padOptions(readOptions(key)))]],
      newRight || undefined,
    );
  const removeOption = (index: number) =>
    editOptions(
      (options) => options.filter((_, other) => other !== index),
      index + 1 === right ? 0 : right - Number(index + 1 < right),
    );
  function setOption(index: number, text: string) {
    if (ownOptions.length === count) return changeStep([[language, "options", index], text]);
    const options = padOptions(ownOptions).map((option, other) =>
      other === index ? text : option,
    );
    changeStep([[language, "options"], options]);
  }
  return (
    <>
      <div class="row">
        <h3>{t("editor-question-section")}</h3>
        <button type="button" class="align-end" onClick={ignoreSecondClick(toggleQuestion)}>
          {t(hasQuestion ? "editor-remove-question" : "editor-add-question")}
        </button>
      </div>
      {hasQuestion && (
        <>
          {children}
          <fieldset class="editor-fields">
            <legend>{t("editor-options")}</legend>
            {padOptions(ownOptions).map((option, index) => (
              <div key={index} class="row option">
                <input
                  type="radio"
                  name="right"
                  aria-label={t("editor-right-option", { number: index + 1 })}
                  checked={index + 1 === step.value.right}
                  onChange={() => changeStep([["right"], index + 1])}
                />
                <input
                  class="text"
                  aria-label={t("editor-option", { number: index + 1 })}
                  value={option}
                  placeholder={otherOptions[index]}
                  onInput={(event) => setOption(index, event.currentTarget.value)}
                />
                <IconButton
                  icon={X}
                  size={16}
                  label={t("editor-remove-option", { number: index + 1 })}
                  disabled={count <= MIN_OPTION_COUNT}
                  onClick={ignoreSecondClick(() => removeOption(index))}
                />
              </div>
            ))}
          </fieldset>
          <button
            type="button"
            class="borderless add"
            disabled={count >= MAX_OPTION_COUNT}
            onClick={() => editOptions((options) => [...options, ""], right)}
          >
            <Plus size={16} aria-hidden />
            {t("editor-add-option")}
          </button>
        </>
      )}
    </>
  );
}
