import { Bold, Image, Sigma } from "lucide-preact";
import { useId, useRef, useState } from "preact/hooks";
import { IconButton } from "../../components/controls";
import { t } from "../../lib/i18n";
import { ImageDialog } from "./ImageDialog";

interface Props {
  label: string;
  value: string;
  placeholder: string;
  /** One line, without Markdown. */
  isPlain?: boolean;
  rows?: number;
  onChange: (text: string) => void;
}

export function MarkdownField({ label, value, placeholder, isPlain, rows = 1, onChange }: Props) {
  const id = useId();
  const areaRef = useRef<HTMLTextAreaElement>(null);
  const [isChoosingImage, setChoosingImage] = useState(false);
  /** Leaves the wrapped text selected, so that typing replaces `defaultText`. */
  function wrapSelection(before: string, defaultText: string, after: string) {
    const area = areaRef.current as HTMLTextAreaElement;
    const start = area.selectionStart;
    const text = area.value.slice(start, area.selectionEnd).trimEnd();
    area.setRangeText(before + (text || defaultText) + after, start, start + text.length);
    area.focus();
    area.setSelectionRange(
      start + before.length,
      start + before.length + (text || defaultText).length,
    );
    onChange(area.value);
  }
  return (
    <div class="markdown-field">
      <label for={id}>{label}</label>
      {!isPlain && (
        <span class="align-end">
          <IconButton
            icon={Bold}
            size={15}
            label={t("editor-bold")}
            onClick={() => wrapSelection("**", t("editor-bold"), "**")}
          />
          <IconButton
            icon={Sigma}
            size={15}
            label={t("editor-formula")}
            onClick={() => wrapSelection("$", "z = w x + b", "$")}
          />
          <IconButton
            icon={Image}
            size={15}
            label={t("editor-image")}
            onClick={() => setChoosingImage(true)}
          />
        </span>
      )}
      <textarea
        id={id}
        ref={areaRef}
        rows={rows}
        style={{ "--rows": rows }}
        value={value}
        placeholder={placeholder}
        onKeyDown={(event) =>
          isPlain && event.key === "Enter" && !event.isComposing && event.preventDefault()
        }
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {isChoosingImage && (
        <ImageDialog
          onClose={() => setChoosingImage(false)}
          onSelect={(name) => {
            setChoosingImage(false);
            const target = /[\s()]/.test(name) ? `<${name}>` : name;
            // The field cannot take the focus until the dialog has closed.
            setTimeout(() => wrapSelection("![", t("editor-image-description"), `](${target})`));
          }}
        />
      )}
    </div>
  );
}
