/** A number field. Invalid text stays in the field, with an error message, until Escape. */
import { type Signal, signal } from "@preact/signals";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { isAmbiguous, parseNumber } from "../lib/parseNumber";

/** The number of a view's fields whose text is uncommitted or invalid. */
export type DraftCount = Signal<number>;
export const createDraftCount = (): DraftCount => signal(0);

interface Props {
  displayValue: string;
  onChange: (value: number) => void;
  /** Called when empty text is committed. Without it, the field reverts to `displayValue`. */
  onClear?: () => void;
  /** Replaces `parseNumber`. Null clears the value; a rejection's message is displayed. */
  parse?: (text: string) => Promise<number | null>;
  draftCount?: DraftCount;
  label?: string;
  placeholder?: string;
  min?: number;
  max?: number;
  isInteger?: boolean;
  /** For a form that persists its values: commit on "pagehide" as well as on blur. */
  isSaved?: boolean;
}

/** From focus until commit, changes of `displayValue` do not overwrite the text. */
export function NumberInput(props: Props) {
  const {
    displayValue,
    onChange,
    onClear,
    parse,
    draftCount,
    label,
    placeholder,
    isInteger = false,
  } = props;
  const [draft, setDraft] = useState<{ text: string; error?: string } | null>(null);
  const [frozenText, setFrozenText] = useState<string | null>(null);
  const [inputRef, messageRef] = [useRef<HTMLInputElement>(null), useRef<HTMLElement>(null)];
  // A handler must see the text of an event that has not been rendered yet.
  const latestDraftRef = useRef(draft);
  const id = useId();
  const [hasDraft, error] = [draft !== null, draft?.error];

  function updateDraft(nextDraft: typeof draft) {
    latestDraftRef.current = nextDraft;
    setDraft(nextDraft);
    inputRef.current?.setCustomValidity(nextDraft?.error ?? ""); // This also stops a form's submission.
  }

  useLayoutEffect(() => {
    if (!hasDraft || !draftCount) return;
    draftCount.value++;
    return () => void draftCount.value--;
  }, [hasDraft, draftCount]);
  useLayoutEffect(() => {
    if (error) messageRef.current?.togglePopover(true);
  });
  useLayoutEffect(() => {
    if (!hasDraft || !props.isSaved) return;
    addEventListener("pagehide", commitDraft);
    return () => removeEventListener("pagehide", commitDraft);
  });

  function commitDraft() {
    setFrozenText(null);
    const committedDraft = latestDraftRef.current;
    if (!committedDraft) return;
    const { text } = committedDraft;
    const acceptValue = (value: number | null) => {
      if (latestDraftRef.current !== committedDraft) return;
      updateDraft(null);
      if (value === null) onClear?.();
      else onChange(value);
    };
    const rejectText = (reason: string) =>
      latestDraftRef.current === committedDraft && updateDraft({ text, error: reason });

    if (!text.trim()) return acceptValue(null);
    if (parse)
      return parse(text).then(acceptValue, (parseError: Error) => rejectText(parseError.message));
    const reason = getValidationError(text, props);
    if (reason) rejectText(reason);
    else acceptValue(parseNumber(text));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Enter") commitDraft();
    if (event.key !== "Escape" || !latestDraftRef.current) return;
    // The first Escape cancels the edit, and only the next closes a dialog.
    event.preventDefault();
    event.stopPropagation();
    updateDraft(null);
  }

  return (
    <>
      <input
        ref={inputRef}
        type="text"
        class="number"
        style={error ? { anchorName: `--${id}` } : undefined}
        inputMode={isInteger ? "numeric" : "text"}
        autocomplete="off"
        aria-label={label}
        aria-invalid={error ? true : undefined}
        aria-describedby={error && id}
        data-has-draft={hasDraft || undefined}
        placeholder={placeholder}
        value={draft?.text ?? frozenText ?? displayValue}
        onFocus={(event) => {
          setFrozenText(displayValue);
          event.currentTarget.select();
        }}
        onInput={(event) => updateDraft({ text: event.currentTarget.value })}
        onBlur={commitDraft}
        onKeyDown={onKeyDown}
      />
      {error && (
        <small
          ref={messageRef}
          id={id}
          class="field-error"
          role="alert"
          popover="manual"
          style={{ positionAnchor: `--${id}` }}
        >
          {error}
        </small>
      )}
    </>
  );
}

/** The error message for `text`, or null if it is valid. */
function getValidationError(
  text: string,
  { min = -1e30, max = 1e30, isInteger = false }: Props,
): string | null {
  const value = parseNumber(text);
  if (isAmbiguous(text, isInteger)) return t("number-ambiguous", { text });
  if (isInteger && !(Number.isInteger(value) && value >= min && value <= max))
    return t("needs-integer", { min, max });
  if (Number.isNaN(value)) return t("needs-number");
  if (value < min) return t("needs-at-least", { min: String(min) });
  return value > max ? t("needs-at-most", { max: String(max) }) : null;
}
