import type { LucideIcon } from "lucide-preact";
import { useState } from "preact/hooks";

interface Props {
  label: string;
  /** Shown in place of the label. */
  icon?: LucideIcon;
  /** Null disables the confirmation step. */
  warning: string | null;
  class?: string;
  onConfirm: () => void;
}

/** A button for an irreversible action. The first click, or a double click, only shows `warning`. */
export function ConfirmButton({ label, icon: Icon, warning, class: className, onConfirm }: Props) {
  const [wasClicked, setWasClicked] = useState(false);
  const isConfirming = wasClicked && warning !== null;
  return (
    <button
      type="button"
      class={isConfirming ? "danger" : Icon ? "icon" : className}
      aria-label={isConfirming ? warning : label}
      onClick={(event) => {
        if ((isConfirming || warning === null) && event.detail < 2) return onConfirm();
        event.currentTarget.focus(); // Safari gives a clicked button no focus, so it would never blur.
        setWasClicked(true);
      }}
      onBlur={() => setWasClicked(false)}
    >
      {isConfirming ? warning : Icon ? <Icon size={17} aria-hidden /> : label}
    </button>
  );
}
