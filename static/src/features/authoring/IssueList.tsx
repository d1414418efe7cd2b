import type { Schemas } from "../../api/client";
import { ErrorAlert } from "../../components/useAction";
import { t } from "../../lib/i18n";
import * as editor from "./editorState";
import { selectSourceLine } from "./SourceEditor";

export function IssueList(props: { showsSource: boolean; onShowSource: () => void }) {
  const issues = editor.preview.result.value?.issues ?? [];
  const error = editor.preview.error.value;
  function revealIssue({ step, line }: Schemas["LessonFileIssue"]) {
    if (step !== null) editor.selectStep(step);
    props.onShowSource();
    setTimeout(() => selectSourceLine(line)); // After the YAML view has been rendered.
  }
  return (
    <div class="issues" role="status" hidden={!issues.length && !error}>
      <ErrorAlert text={error?.message} />
      {issues.map((issue) => (
        <p key={`${issue.line}${issue.message}`}>
          {issue.step !== null && !props.showsSource && (
            <button type="button" onClick={() => editor.selectStep(issue.step as number)}>
              {t("editor-step-number", { number: issue.step + 1 })}
            </button>
          )}
          <button type="button" onClick={() => revealIssue(issue)}>
            {t("editor-line-number", { number: String(issue.line) })}
          </button>
          {issue.message}
        </p>
      ))}
    </div>
  );
}
