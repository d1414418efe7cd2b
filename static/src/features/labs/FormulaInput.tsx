import type { Signal } from "@preact/signals";

interface Props {
  label: string;
  text: Signal<string>;
  placeholder?: string;
  readOnly: boolean;
  onInput?: () => void;
}

export function FormulaInput({ label, text, placeholder, readOnly, onInput }: Props) {
  return (
    <input
      class="formula-input"
      aria-label={label}
      placeholder={placeholder}
      value={text.value}
      readOnly={readOnly}
      maxLength={1000}
      spellcheck={false}
      autocapitalize="off"
      autocomplete="off"
      onInput={(event) => {
        onInput?.();
        text.value = event.currentTarget.value;
      }}
    />
  );
}
