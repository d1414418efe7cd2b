import { Moon, Presentation, Sun } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { token } from "../api/client";
import { loadCurrentUser } from "../api/currentUser";
import { loadInput } from "../api/userStorage";
import { isEmbedded } from "../lib/history";
import { language, t } from "../lib/i18n";
import { getPageUrl } from "../lib/pageUrl";
import { isPresenting } from "../lib/presenting";
import { theme } from "../lib/theme";
import { IconButton } from "./controls";
import { InboxAlert } from "./inbox/lazyInbox";
import logo from "./logo.svg";

/** The key of the playground's last address in this tab, to which its link returns. */
export const PLAYGROUND_URL_KEY = "playground-url";

const PAGE_URLS = {
  playground: "./",
  gradients: "gradients",
  approximation: "approximation",
  lessons: "lessons",
  class: IS_SITE ? null : "class",
};

export function Header({
  page,
  canPresent,
  isMinimal,
  children,
}: {
  page?: keyof typeof PAGE_URLS;
  canPresent?: boolean;
  /** Omits the link to the API's reference. */
  isMinimal?: boolean;
  children?: ComponentChildren;
}) {
  useEffect(() => {
    // The other two pages load the user themselves. Here it only enables the inbox.
    const needsUser = page && page !== "playground" && page !== "class";
    if (needsUser && token.value && !isEmbedded) loadCurrentUser().catch(() => {});
  }, [page]);
  if (isEmbedded) return null;
  const isDark = theme.value === "dark";
  const isChinese = language.value === "zh";
  return (
    <header class="site">
      <h1>
        <a href="./">
          <img src={`static/${logo}`} alt="" width="24" height="24" />
          glassnet
        </a>
      </h1>
      <nav>
        {Object.entries(PAGE_URLS).map(
          ([name, url]) =>
            url && (
              <a
                key={name}
                class="button borderless"
                href={
                  name === "playground" && page !== name
                    ? (loadInput<string>(PLAYGROUND_URL_KEY) ?? url)
                    : getPageUrl(url)
                }
                aria-current={name === page && "page"}
              >
                {t(`nav-${name}`)}
              </a>
            ),
        )}
        {page && page !== "class" && <InboxAlert />}
      </nav>
      {children || <span class="align-end" />}
      {canPresent && (
        <IconButton
          class="icon present-button"
          icon={Presentation}
          label={t(isPresenting.value ? "stop-presenting" : "present")}
          onClick={() => {
            isPresenting.value = !isPresenting.value;
          }}
        />
      )}
      {!IS_SITE && !isMinimal && (
        <a class="button borderless wide-only" href="docs">
          {t("api-docs")}
        </a>
      )}
      <button
        type="button"
        class="borderless"
        lang={isChinese ? "en" : "zh-CN"}
        onClick={() => {
          language.value = isChinese ? "en" : "zh";
        }}
      >
        {t("other-language")}
      </button>
      <IconButton
        icon={isDark ? Sun : Moon}
        label={t(isDark ? "theme-light" : "theme-dark")}
        onClick={() => {
          theme.value = isDark ? "light" : "dark";
        }}
      />
    </header>
  );
}
