import { Check, Copy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../lib/i18n";

interface Props {
  text: string;
  label: string;
  buttonLabel?: string;
  rows: number;
  children?: ComponentChildren;
}

/** Read-only text with a copy button. `children` render beside the button. */
export function CopyableText({ text, label, buttonLabel, rows, children }: Props) {
  const elementRef = useRef<HTMLTextAreaElement>(null);
  const [copiedText, setCopiedText] = useState("");

  function copyText() {
    elementRef.current?.select();
    // navigator.clipboard does not exist on a plain-http page.
    if (document.execCommand("copy")) setCopiedText(text);
  }

  const isCopied = text !== "" && copiedText === text;
  const Icon = isCopied ? Check : Copy;
  return (
    <div class="copy-text">
      <textarea
        ref={elementRef}
        readOnly
        rows={rows}
        value={text}
        aria-label={label}
        spellcheck={false}
      />
      <div class="row toolbar">
        {children}
        <button type="button" class="primary align-end" disabled={!text} onClick={copyText}>
          <Icon size={16} aria-hidden />
          {isCopied ? t("copied") : (buttonLabel ?? t("copy"))}
        </button>
      </div>
    </div>
  );
}
