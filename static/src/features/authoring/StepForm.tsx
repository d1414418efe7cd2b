/** The selected step as a form, in the order in which a student meets its parts. */
import { t } from "../../lib/i18n";
import * as editor from "./editorState";
import { GoalFields } from "./GoalFields";
import { getText, setText } from "./localizedText";
import { MarkdownField } from "./MarkdownField";
import { QuestionFields } from "./QuestionFields";
import { ScreenFields } from "./ScreenFields";

export function StepForm() {
  const step = editor.step.value;
  const renderField = (key: string, rows = 1) => (
    <MarkdownField
      label={t(`editor-${key}`)}
      isPlain={key === "title"}
      rows={rows}
      {...getText(step, key)}
      onChange={(text) => editor.changeStep(...setText(editor.step.value, key, text))}
    />
  );
  const hasOutcome = step.goal || step.right || getText(step, "because").value;
  return (
    <div class="step-form" key={editor.stepIndex.value}>
      <section class="card editor-fields">
        <h3>{t("editor-step-number", { number: editor.stepIndex.value + 1 })}</h3>
        {renderField("title")}
        {renderField("text", 5)}
        <p class="secondary-text">{t("editor-markdown-hint")}</p>
      </section>
      <section class="card editor-fields">
        <QuestionFields>{renderField("question")}</QuestionFields>
      </section>
      <section class="card editor-fields">
        <h3>{t("editor-task-section")}</h3>
        {renderField("task", 2)}
        <GoalFields />
        {Boolean(hasOutcome) && renderField("because", 2)}
      </section>
      <section class="card editor-fields">
        <ScreenFields />
      </section>
    </div>
  );
}
