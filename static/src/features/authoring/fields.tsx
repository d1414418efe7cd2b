/** The editor's small inputs. */
import { Field } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { t } from "../../lib/i18n";

export function CheckboxField(props: {
  label: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        disabled={props.disabled}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export function TextField(props: {
  label: string;
  value: string;
  placeholder?: string;
  onChange: (value: string) => void;
}) {
  return (
    <Field label={props.label}>
      <input
        class="text"
        value={props.value}
        placeholder={props.placeholder}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </Field>
  );
}

export function NumberField(props: {
  label: string;
  value: unknown;
  /** The displayed number is the value times this. */
  scale?: number;
  onChange: (value: number) => void;
}) {
  const { label, value, scale = 1, onChange } = props;
  const round = (number: number) => Number(number.toPrecision(12));
  return (
    <NumberInput
      label={label}
      displayValue={Number.isFinite(Number(value)) ? String(round(Number(value) * scale)) : ""}
      isSaved
      onChange={(number) => onChange(round(number / scale))}
    />
  );
}

/** A checkbox for each of `names`, labelled by the message `${kind}-${name}`. */
export function NameChoices(props: {
  kind: "panel" | "control";
  names: readonly string[];
  selected: readonly unknown[];
  onChange: (selected: string[]) => void;
}) {
  const { kind, names, selected, onChange } = props;
  return (
    <fieldset class="name-choices">
      <legend>{t(`editor-${kind}s`)}</legend>
      {names.map((name) => (
        <CheckboxField
          key={name}
          label={t(`editor-${kind}-${name}`)}
          checked={selected.includes(name)}
          disabled={kind === "panel" && selected.length === 1 && selected[0] === name}
          onChange={() =>
            onChange(names.filter((other) => selected.includes(other) !== (other === name)))
          }
        />
      ))}
    </fieldset>
  );
}
