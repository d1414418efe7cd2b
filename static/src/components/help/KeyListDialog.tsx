/** The keys, and a glossary of the symbols for those who cannot point at them. */
import { Fragment } from "preact";
import { t } from "../../lib/i18n";
import { Dialog } from "../Dialog";
import { LessonLink } from "./HelpPopover";
import { SYMBOLS } from "./topics";
import { isKeyListOpen } from "./triggers";

const KEYS = {
  play: ["Space"],
  clicker: ["PageDown", "PageUp"],
  panels: ["1", "…", "5"],
  step: ["S"],
  escape: ["Esc"],
  arrows: ["←", "→"],
  lesson: ["F1"],
  list: ["?"],
};

export function KeyListDialog() {
  const close = () => {
    isKeyListOpen.value = false;
  };
  return (
    <Dialog title={t("key-list")} onClose={close}>
      <dl class="key-list">
        {Object.entries(KEYS).map(([action, keys]) => (
          <Fragment key={action}>
            <dt>
              {keys.map((key) =>
                key === "…" ? key : <kbd key={key}>{key === "Space" ? t("key-space") : key}</kbd>,
              )}
            </dt>
            <dd>{t(`key-${action}-action`)}</dd>
          </Fragment>
        ))}
      </dl>
      <h3>{t("glossary")}</h3>
      <dl class="key-list">
        {Object.entries(SYMBOLS).map(([symbol, topic]) => (
          <Fragment key={symbol}>
            <dt>
              <i>{symbol}</i>
            </dt>
            <dd>
              {t(`help-${topic}`)} <LessonLink topic={topic} />
            </dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  );
}
