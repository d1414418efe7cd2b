import type { ComponentChildren } from "preact";

interface Props {
  accept: string;
  onSelect: (file: File) => void;
  primary?: boolean;
  children: ComponentChildren;
}

export function FileButton({ accept, onSelect, primary, children }: Props) {
  return (
    <label class={primary ? "button file primary" : "button file"}>
      {children}
      <input
        type="file"
        accept={accept}
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) onSelect(input.files[0]);
          input.value = ""; // Otherwise selecting the same file again fires no change event.
        }}
      />
    </label>
  );
}
