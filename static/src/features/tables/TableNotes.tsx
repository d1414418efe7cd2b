import type { Schemas } from "../../api/client";
import { ignoreSecondClick } from "../../lib/events";
import { t } from "../../lib/i18n";
import type { Table } from "./upload";

interface Props {
  notes: Table["notes"];
  isPending: boolean;
  onReparse: (changes: Schemas["ParseOptions-Input"]) => void;
}

/** The parser's notes, each with a button that applies the alternative parse options. */
export function TableNotes({ notes, isPending, onReparse }: Props) {
  if (!notes.length) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region needs keyboard focus
    <ul class="table-notes" tabIndex={0}>
      {notes.map(({ kind, message, alternative = {} }) => (
        <li key={message}>
          <span>{message}</span>
          {Object.keys(alternative).length > 0 && (
            <button
              type="button"
              disabled={isPending}
              onClick={ignoreSecondClick(() => onReparse(alternative))}
            >
              {t(`alternative-${kind}`)}
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
