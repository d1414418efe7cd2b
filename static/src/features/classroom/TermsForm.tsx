/** The due time and the limit on attempts, of an assignment or of one student's extension. */
import type { ComponentChildren } from "preact";
import type { Schemas } from "../../api/client";
import { Field } from "../../components/controls";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { parseInputValue, toInputValue } from "../../lib/time";

export type Terms = Schemas["Terms-Output"];

interface Props {
  terms?: Terms;
  submitLabel: string;
  /** The placeholder of the limit on attempts. */
  defaultLimitText: string;
  onSave: (terms: Terms, form: Record<string, string>) => Promise<unknown>;
  onCancel: () => void;
  children?: ComponentChildren;
}

export function TermsForm({
  terms,
  submitLabel,
  defaultLimitText,
  onSave,
  onCancel,
  children,
}: Props) {
  const { createSubmitHandler, isPending, errorAlert } = useAction();
  const initialDueValue = terms?.due_at ? toInputValue(terms.due_at) : "";
  function save(form: Record<string, string>) {
    // The input has no seconds, so an unchanged time is sent as it was.
    const due_at =
      form.due === initialDueValue ? terms?.due_at : form.due && parseInputValue(form.due);
    return onSave({ due_at: due_at || null, max_attempts: Number(form.attempts) || null }, form);
  }
  return (
    <form class="fields" onSubmit={createSubmitHandler(save)}>
      {children}
      <Field label={t("due-field", { zone: Intl.DateTimeFormat().resolvedOptions().timeZone })}>
        <input
          class="text"
          type="datetime-local"
          name="due"
          min="2000-01-01T00:00"
          max="2200-01-01T00:00"
          defaultValue={initialDueValue}
        />
      </Field>
      <Field label={t("attempts-field")}>
        <input
          class="text"
          type="number"
          name="attempts"
          min={1}
          max={100}
          placeholder={defaultLimitText}
          defaultValue={String(terms?.max_attempts ?? "")}
        />
      </Field>
      {errorAlert}
      <div class="row">
        <button type="button" class="align-end" onClick={onCancel}>
          {t("cancel")}
        </button>
        <button type="submit" class="primary" disabled={isPending}>
          {submitLabel}
        </button>
      </div>
    </form>
  );
}
