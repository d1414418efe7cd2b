/** The count of unopened items, and a notice of those that the student has not dismissed. */
import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { loadInput, saveInput } from "../../api/userStorage";
import { ignoreSecondClick } from "../../lib/events";
import { t } from "../../lib/i18n";
import { IconButton } from "../controls";
import { useAction } from "../useAction";
import { inbox, openItem } from "./inboxState";

const DISMISSED_KEY = "dismissed-items";
const openLessonId = new URLSearchParams(location.search).get("lesson");

export function InboxAlert() {
  const [dismissedIds, setDismissedIds] = useState(
    () => loadInput<string[]>(DISMISSED_KEY, "localStorage") ?? [],
  );
  const { runAction, errorAlert } = useAction();
  const unopenedItems = (inbox.value.value ?? []).filter(({ opened }) => !opened);
  const [newest, ...others] = unopenedItems.filter(
    ({ id, target }) => !dismissedIds.includes(id) && target !== openLessonId,
  );
  if (!unopenedItems.length) return null;
  function dismiss() {
    const ids = unopenedItems.map(({ id }) => id);
    saveInput(DISMISSED_KEY, ids, "localStorage");
    setDismissedIds(ids);
  }
  return (
    <>
      <span
        class="inbox-count"
        role="img"
        aria-label={t("inbox-unopened", { count: unopenedItems.length })}
      >
        <b>{unopenedItems.length}</b>
      </span>
      {newest && (
        <div class="notices top inbox-notice" role="status">
          <div class="notice">
            <div>
              {t(`sent-${newest.kind}`, { title: newest.title || t("unnamed") })}{" "}
              {others.length > 0 && <a href="class">{t("inbox-more", { count: others.length })}</a>}
              {errorAlert}
            </div>
            <button
              type="button"
              class="primary"
              onClick={ignoreSecondClick(() => runAction(() => openItem(newest.id)))}
            >
              {t("open")}
            </button>
            <IconButton icon={X} label={t("close")} onClick={dismiss} />
          </div>
        </div>
      )}
    </>
  );
}
