import type { ComponentChildren } from "preact";
import type { Schemas } from "../../api/client";
import { Field, Select } from "../../components/controls";
import { t } from "../../lib/i18n";
import type { Table } from "./upload";

type ParseOptions = Schemas["ParseOptions-Input"];

const SEPARATORS: Record<string, string> = {
  ",": "comma",
  ";": "semicolon",
  "\t": "tab",
  " ": "spaces",
};
const ENCODINGS: Record<string, string> = {
  utf_8: "UTF-8",
  utf_16: "UTF-16",
  gb18030: "GBK",
  big5: "Big5",
  shift_jis: "Shift-JIS",
  euc_kr: "EUC-KR",
  cp1250: "Windows-1250",
  cp1251: "Windows-1251",
  cp1252: "Windows-1252",
};

/** Options that only a note's button sets; the reset button restores these values. */
const DEFAULTS = { first_row: null, keep_rows: false, row_names: null, fill_merged: true };

function isOverridden(parseOptions: Table["reading"]): boolean {
  const hasCodes = Object.keys(parseOptions.missing_values ?? {}).length > 0;
  return (
    hasCodes ||
    Object.entries(DEFAULTS).some(
      ([name, value]) => parseOptions[name as keyof ParseOptions] !== value,
    )
  );
}

export function ParseOptionsForm(props: {
  table: Table;
  onReparse: (changes: ParseOptions) => void;
  children: ComponentChildren;
}) {
  const { understood: detectedFormat, reading: parseOptions } = props.table;
  function renderOption<K extends keyof ParseOptions>(
    name: K,
    value: unknown,
    options: unknown[],
    formatOption: (option: string) => string,
  ) {
    return (
      <Field label={t(`reading-${name}`)}>
        <Select
          value={value}
          options={options}
          formatOption={(candidate) => formatOption(String(candidate))}
          onChange={(selectedValue) => props.onReparse({ [name]: selectedValue })}
        />
      </Field>
    );
  }
  const formatSeparator = (separator: string) =>
    separator in SEPARATORS ? t(SEPARATORS[separator]) : separator;
  const formatDecimalMark = (mark: string) => (mark === "null" ? t("auto-detected") : `1${mark}5`);
  const formatEncoding = (name: string) => ENCODINGS[name] ?? name;
  return (
    <div class="row parse-options">
      {detectedFormat.sheet !== null &&
        renderOption("sheet", detectedFormat.sheet, detectedFormat.sheets, String)}
      {renderOption("header", detectedFormat.header, [true, false], (isEnabled) =>
        t(`header-${isEnabled}`),
      )}
      {detectedFormat.separator &&
        renderOption(
          "separator",
          detectedFormat.separator,
          [...Object.keys(SEPARATORS), "|"],
          formatSeparator,
        )}
      {detectedFormat.encoding &&
        renderOption("encoding", detectedFormat.encoding, Object.keys(ENCODINGS), formatEncoding)}
      {renderOption("decimal", parseOptions.decimal, [null, ".", ","], formatDecimalMark)}
      {renderOption("keep_case", parseOptions.keep_case, [false, true], (isEnabled) =>
        t(`keep-case-${isEnabled}`),
      )}
      {props.children}
      {isOverridden(parseOptions) && (
        <button type="button" onClick={() => props.onReparse(DEFAULTS)}>
          {t("reset-parse-options")}
        </button>
      )}
    </div>
  );
}
