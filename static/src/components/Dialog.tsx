import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../lib/i18n";
import { IconButton } from "./controls";

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, wide, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "wide" : undefined}
      aria-label={title}
      closedby="any"
      onClose={onClose}
    >
      <header>
        <h2 class="truncate">{title}</h2>
        <IconButton icon={X} label={t("close")} onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}
