import { type Schemas, serverUrl, token } from "../../api/client";
import { ConfirmButton } from "../../components/ConfirmButton";
import { CopyableText } from "../../components/CopyableText";
import { lazy } from "../../components/lazy";
import { t } from "../../lib/i18n";

const InboxList = lazy(async () => (await import("./InboxList")).InboxList);

export function StudentHome({ user }: { user: Schemas["CurrentUser"] }) {
  const notebookSnippet = `import httpx

api = httpx.Client(
    base_url="${serverUrl}api/v1",
    headers={"Authorization": "Bearer ${token.value}"},
    timeout=60,
)
print(api.get("/networks").json())`;
  const signOut = () => {
    token.value = "";
    location.reload();
  };
  return (
    <main class="narrow-page student-home">
      <section class="card">
        <h2>{t("greeting", { name: user.name ?? "" })}</h2>
        <p>{t("class-membership", { name: user.class_name ?? "" })}</p>
        <a
          class="button primary"
          href={user.latest_network ? `./?network=${user.latest_network}` : "./"}
        >
          {t(user.latest_network ? "continue-network" : "to-playground")}
        </a>
      </section>
      <InboxList />
      <section class="card">
        <details>
          <summary>{t("for-notebooks")}</summary>
          <p class="secondary-text">{t("token-explained")}</p>
          <CopyableText text={notebookSnippet} label={t("for-notebooks")} rows={9} />
        </details>
        <ConfirmButton label={t("sign-out")} warning={t("sign-out-warning")} onConfirm={signOut} />
      </section>
    </main>
  );
}
