import { t } from "../../lib/i18n";
import * as editor from "./editorState";

export function selectSourceLine(lineNumber: number): void {
  const area = document.querySelector<HTMLTextAreaElement>("#lesson-source");
  if (!area) return;
  const lines = area.value.split("\n");
  const start = lines.slice(0, lineNumber - 1).reduce((sum, line) => sum + line.length + 1, 0);
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, start + (lines[lineNumber - 1]?.length ?? 0));
  area.parentElement
    ?.querySelector(`li:nth-child(${lineNumber})`)
    ?.scrollIntoView({ block: "center" });
}

/** A transparent copy of the text lies under the textarea, to size it and to number its lines. */
export function SourceEditor() {
  const source = editor.source.value;
  const preview = editor.preview.result.value;
  const issueLines = preview?.source === source ? preview.issues.map(({ line }) => line) : [];
  return (
    <div class="card source-editor">
      <ol aria-hidden>
        {source.split(/\r\n?|\n/).map((line, index) => (
          <li
            key={index}
            class={issueLines.includes(index + 1) ? "has-issue" : undefined}
            data-text={line}
          />
        ))}
      </ol>
      <textarea
        id="lesson-source"
        aria-label={t("editor-yaml")}
        spellcheck={false}
        autocapitalize="off"
        value={source}
        onInput={(event) => editor.setSource(event.currentTarget.value, "source")}
      />
    </div>
  );
}
