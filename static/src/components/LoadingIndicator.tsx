import { t } from "../lib/i18n";

export function LoadingIndicator() {
  return <div class="loading" role="progressbar" aria-label={t("loading")} />;
}
