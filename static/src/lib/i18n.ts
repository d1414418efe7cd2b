import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";
import { computed, effect, signal } from "@preact/signals";
import en from "../../locales/en/playground.ftl";
import zh from "../../locales/zh/playground.ftl";
import { createPersistedSignal } from "./storage";

export const language = createPersistedSignal<"en" | "zh">(
  "language",
  navigator.language.startsWith("zh") ? "zh" : "en",
);

type Catalogue = { en: string; zh: string };

const titleMessageId = signal("page-title");
const catalogues = signal<Catalogue[]>([{ en, zh }]);

/** Registers the messages of one page or lazy-loaded chunk. */
export function addMessages(catalogue: Catalogue): void {
  catalogues.value = [...catalogues.value, catalogue];
}

/** Like `addMessages`, but these take precedence over any others with the same id. */
export function prependMessages(catalogue: Catalogue): void {
  catalogues.value = [catalogue, ...catalogues.value];
}

export function setPageTitle(messageId: string): void {
  titleMessageId.value = messageId;
}

const bundle = computed(() => {
  const messages = new FluentBundle(language.value, { useIsolating: false });
  for (const catalogue of catalogues.value)
    messages.addResource(new FluentResource(catalogue[language.value]));
  return messages;
});

/** A component that calls this re-renders when `language` changes. */
export function t(id: string, values?: Record<string, FluentVariable>): string {
  const pattern = bundle.value.getMessage(id)?.value;
  if (!pattern) throw new Error(`No message "${id}"`);
  return bundle.value.formatPattern(pattern, values);
}

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
  document.title = t(titleMessageId.value);
});
