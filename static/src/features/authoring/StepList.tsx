/** The lesson's title, and its steps in order. */
import { ArrowDown, ArrowUp, Copy, Plus, Trash2, TriangleAlert } from "lucide-preact";
import { IconButton, SegmentedControl } from "../../components/controls";
import { ignoreSecondClick } from "../../lib/events";
import { t } from "../../lib/i18n";
import * as editor from "./editorState";
import * as lessonDocument from "./lessonDocument";
import { getText, setText } from "./localizedText";
import { MarkdownField } from "./MarkdownField";

const MAX_STEP_COUNT = 30;

export function StepList() {
  const [lesson, index] = [editor.lesson.value, editor.stepIndex.value];
  const language = editor.textLanguage.value;
  if (!lesson) return <p class="step-list secondary-text">{t("editor-form-unavailable")}</p>;
  const issues = editor.preview.result.value?.issues ?? [];
  const isFull = lesson.steps.length >= MAX_STEP_COUNT;
  const createHandler = (edit: (source: string) => string, newIndex: number) =>
    ignoreSecondClick(() => {
      editor.setSource(edit(editor.source.value));
      editor.selectStep(Math.max(0, newIndex));
    });
  const createMoveHandler = (newIndex: number) =>
    createHandler((source) => lessonDocument.moveStep(source, index, newIndex), newIndex);
  const addStep = (source: string) =>
    lessonDocument.insertStep(source, index + 1, {
      id: lessonDocument.generateStepId(),
      controls: ["play"],
      [language]: { title: t("editor-new-step") },
    });
  return (
    <div class="step-list editor-fields">
      <div class="row">
        <span class="secondary-text">{t("editor-text-language")}</span>
        <SegmentedControl
          label={t("editor-text-language")}
          value={language}
          options={["en", "zh"] as const}
          formatOption={(option) => t(`editor-language-${option}`)}
          onChange={(option) => {
            editor.textLanguage.value = option;
          }}
        />
      </div>
      {["title", "summary"].map((key) => (
        <MarkdownField
          key={key}
          isPlain
          label={t(`editor-lesson-${key}`)}
          {...getText(lesson, key)}
          onChange={(text) => editor.changeLesson(...setText(lesson, key, text))}
        />
      ))}
      <ol aria-label={t("editor-steps")}>
        {lesson.steps.map((step, stepIndex) => (
          <li key={stepIndex}>
            <button
              type="button"
              aria-current={stepIndex === index && "step"}
              onClick={() => editor.selectStep(stepIndex)}
            >
              <b>{stepIndex + 1}</b>
              <span>{lessonDocument.getTitle(step, language)}</span>
              {issues.some((issue) => issue.step === stepIndex) && (
                <TriangleAlert class="align-end" size={15} aria-label={t("editor-has-issue")} />
              )}
            </button>
          </li>
        ))}
      </ol>
      <div class="row step-actions">
        <button type="button" disabled={isFull} onClick={createHandler(addStep, index + 1)}>
          <Plus size={16} aria-hidden />
          {t("editor-add-step")}
        </button>
        <IconButton
          icon={ArrowUp}
          size={16}
          label={t("editor-move-up")}
          disabled={index === 0}
          onClick={createMoveHandler(index - 1)}
        />
        <IconButton
          icon={ArrowDown}
          size={16}
          label={t("editor-move-down")}
          disabled={index === lesson.steps.length - 1}
          onClick={createMoveHandler(index + 1)}
        />
        <IconButton
          icon={Copy}
          size={16}
          label={t("editor-duplicate-step")}
          disabled={isFull}
          onClick={createHandler(
            (source) => lessonDocument.duplicateStep(source, index),
            index + 1,
          )}
        />
        <IconButton
          icon={Trash2}
          size={16}
          label={t("editor-delete-step")}
          disabled={lesson.steps.length === 1}
          onClick={createHandler((source) => lessonDocument.deleteStep(source, index), index - 1)}
        />
      </div>
    </div>
  );
}
