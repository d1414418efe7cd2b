import type { ApiError } from "../../api/client";
import type { RequestStatus } from "../../api/requestState";
import { ResultView } from "../../components/ResultView";
import { Tex } from "../../components/Tex";
import { t } from "../../lib/i18n";

interface Props {
  text: string;
  state: RequestStatus;
  latex?: string | null;
  error: ApiError | null;
  /** Displayed while there is no formula. */
  hint: string;
}

/** Displays the parsed formula and any error. */
export function FormulaPreview({ text, state, latex, error, hint }: Props) {
  const parsedLatex = latex ?? error?.context.latex;
  return (
    <div class="formula-preview">
      {parsedLatex ? (
        <ResultView state={state === "pending" ? state : "current"}>
          <span class="secondary-text">{t("parsed-formula")}</span>
          <Tex>{parsedLatex}</Tex>
        </ResultView>
      ) : (
        !error && state !== "pending" && <span class="secondary-text">{hint}</span>
      )}
      {error && <FormulaError error={error} text={parsedLatex ? null : text} />}
    </div>
  );
}

/** The error message, after the excerpt of `text` at the error's position. */
function FormulaError({ error, text }: { error: ApiError; text: string | null }) {
  const [characters, { position }] = [[...(text ?? "")], error.context];
  return (
    <p class="error-message" role="alert">
      {text !== null && position !== undefined && (
        <code>
          {characters.slice(Math.max(0, position - 14), position).join("")}
          <mark>{characters[position] ?? "\u00a0"}</mark>
          {characters.slice(position + 1, position + 9).join("")}
        </code>
      )}
      {error.message}
    </p>
  );
}
