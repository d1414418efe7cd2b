/** The small controls that every page uses. */
import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { ARROW_DIRECTIONS } from "../lib/events";

export function IconButton({
  icon: Icon,
  label,
  size = 18,
  ...rest
}: { icon: LucideIcon; label: string; size?: number } & ButtonHTMLAttributes) {
  return (
    <button type="button" class="icon" aria-label={label} title={label} {...rest}>
      <Icon size={size} aria-hidden />
    </button>
  );
}

export function Field({
  label,
  help,
  hidden,
  children,
}: {
  label: string;
  /** The topic of its explanation, in components/help/topics.ts. */
  help?: string;
  hidden?: boolean;
  children: ComponentChildren;
}) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field" data-help={help} hidden={hidden}>
      <span>{label}</span>
      {children}
    </label>
  );
}

interface SelectProps<T> {
  value: T;
  options: readonly T[];
  formatOption: (option: T) => ComponentChildren;
  onChange: (option: T) => void;
  label?: string;
}

/** A `value` missing from `options`, such as one set over REST, is listed too. */
export function Select<T>(
  props: SelectProps<T> & {
    help?: string;
    title?: string;
    onKeyDown?: (event: KeyboardEvent) => void;
  },
) {
  const { value, options, formatOption, onChange, label, help, onKeyDown } = props;
  const listedOptions = options.includes(value) ? options : [value, ...options];
  return (
    <select
      aria-label={label}
      title={props.title}
      data-help={help}
      value={String(value)}
      onKeyDown={onKeyDown}
      onChange={(event) => onChange(listedOptions[event.currentTarget.selectedIndex])}
    >
      {listedOptions.map((option) => (
        <option key={String(option)} value={String(option)}>
          {formatOption(option)}
        </option>
      ))}
    </select>
  );
}

/** A select of actions that always displays `label`. */
export function Menu({
  label,
  options,
  formatOption,
  onChange,
}: Omit<SelectProps<string>, "value"> & { label: string }) {
  // Re-render after each selection, to reset the select to `label`.
  const [, setSelectionCount] = useState(0);
  return (
    <Select
      label={label}
      value=""
      onKeyDown={openOnArrowKey}
      options={options}
      formatOption={(option) => (option ? formatOption(option) : label)}
      onChange={(option) => {
        setSelectionCount((count) => count + 1);
        if (option) onChange(option);
      }}
    />
  );
}

/** Except on macOS, an arrow key on a closed select would select its first option. */
function openOnArrowKey(event: KeyboardEvent) {
  const select = event.currentTarget as HTMLSelectElement;
  if (!ARROW_DIRECTIONS[event.key] || !select.showPicker) return;
  event.preventDefault();
  select.showPicker();
}

export function Checkbox({
  label,
  state,
  help,
  hidden,
}: {
  label: string;
  help?: string;
  state: Signal<boolean>;
  hidden?: boolean;
}) {
  return (
    <label class="check align-end" data-help={help} hidden={hidden}>
      <input
        type="checkbox"
        checked={state.value}
        onChange={(event) => {
          state.value = event.currentTarget.checked;
        }}
      />
      {label}
    </label>
  );
}

export function SegmentedControl<T>({
  value,
  options,
  formatOption,
  onChange,
  label,
  getTooltip,
  getHelp,
}: SelectProps<T> & {
  getTooltip?: (option: T) => string;
  getHelp?: (option: T) => string | undefined;
}) {
  if (options.length === 1)
    return <b data-help={getHelp?.(options[0])}>{formatOption(options[0])}</b>;
  return (
    <fieldset class={options.length > 4 ? "segments many-options" : "segments"} aria-label={label}>
      {options.map((option) => (
        <button
          key={String(option)}
          type="button"
          aria-pressed={option === value}
          title={getTooltip?.(option)}
          data-help={getHelp?.(option)}
          onClick={() => onChange(option)}
        >
          {formatOption(option)}
        </button>
      ))}
    </fieldset>
  );
}

interface SliderProps {
  label: string;
  help?: string;
  value: number;
  stops: readonly number[];
  formatOption: (value: number) => string;
  onChange: (value: number) => void;
  /** Also call `onChange` during a drag. */
  isContinuous?: boolean;
}

/** The label updates during a drag; `onChange` is called on release. */
export function Slider({
  label,
  help,
  value,
  stops,
  formatOption,
  onChange,
  isContinuous,
}: SliderProps) {
  const [dragState, setDragState] = useState<{ stop: number; from: number } | null>(null);
  const displayedValue = dragState?.from === value ? dragState.stop : value;
  const stopIndex = stops.findIndex((stop) => stop >= displayedValue);
  return (
    <label class="slider" data-help={help}>
      <span>{label}</span>
      <b>{formatOption(displayedValue)}</b>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={formatOption(displayedValue)}
        max={stops.length - 1}
        value={stopIndex < 0 ? stops.length - 1 : stopIndex}
        onInput={(event) => {
          const stop = stops[+event.currentTarget.value];
          if (isContinuous) onChange(stop);
          else setDragState({ stop, from: value });
        }}
        onChange={async (event) => {
          const stop = stops[+event.currentTarget.value];
          await onChange(stop);
          setTimeout(
            () => setDragState((latestState) => (latestState?.stop === stop ? null : latestState)),
            300,
          );
        }}
      />
    </label>
  );
}
