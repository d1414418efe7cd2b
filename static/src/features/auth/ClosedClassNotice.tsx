import { useCallback } from "preact/hooks";
import { token } from "../../api/client";
import { usePolling } from "../../api/usePolling";
import { t } from "../../lib/i18n";
import { fetchIdentity, getRedirectUrl } from "./signIn";

/** Keeps the token, and polls in order to redirect when the class reopens. */
export function ClosedClassNotice() {
  const checkClass = useCallback(async () => {
    if ((await fetchIdentity(token.value)) !== "closed") location.replace(getRedirectUrl("class"));
  }, []);
  usePolling(checkClass, 5);
  return (
    <main class="narrow-page">
      <section class="card">
        <h2>{t("closed-title")}</h2>
        <p>{t("closed-explained")}</p>
        <a class="button" href="class?code=">
          {t("join-another")}
        </a>
      </section>
    </main>
  );
}
