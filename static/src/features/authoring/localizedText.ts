/** Reads and changes the text of a lesson or a step, in the language that is being written. */
import { textLanguage } from "./editorState";
import { asMapping, asText, type Change, type Mapping } from "./lessonDocument";

export const getOtherLanguage = () => (textLanguage.value === "en" ? "zh" : "en");
export const listLanguages = (owner: Mapping) => ["en", "zh"].filter((key) => key in owner);

/** The other language's text is the placeholder, for a translator. */
export function getText(owner: Mapping, key: string) {
  const read = (language: string) => asText(asMapping(owner[language])[key]);
  return { value: read(textLanguage.value), placeholder: read(getOtherLanguage()) };
}

/** Emptying the last field of a translation removes it, so that students get the other language. */
export function setText(owner: Mapping, key: string, text: string): Change[] {
  const language = textLanguage.value;
  const values = Object.values({ ...asMapping(owner[language]), [key]: text }).flat();
  const isEmpty = values.every((value) => value === "") && getOtherLanguage() in owner;
  return [isEmpty ? [[language], undefined] : [[language, key], text]];
}
