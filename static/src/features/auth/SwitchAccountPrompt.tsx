import { t } from "../../lib/i18n";
import { getRedirectUrl, type Identity, type LinkedToken, signIn } from "./signIn";

function describeIdentity(identity: Identity): string {
  if (identity === "closed") return t("identity-closed");
  const { role, name, class_name } = identity;
  if (role === "teacher") return t("identity-teacher");
  return t("identity-student", { name: name ?? "", class: class_name ?? "" });
}

/** The warning shown before the token of `user` is replaced. */
export function describeSignIn(user: Identity): string {
  return t(`signed-in-${user === "closed" ? "student" : user.role}`, {
    holder: describeIdentity(user),
  });
}

export function SwitchAccountPrompt({
  currentIdentity,
  linkedToken,
}: {
  currentIdentity: Identity;
  linkedToken: LinkedToken;
}) {
  const { identity } = linkedToken;
  return (
    <main class="narrow-page">
      <section class="card">
        <h2>
          {identity
            ? t("switch-title", { holder: describeIdentity(identity) })
            : t("switch-invalid")}
        </h2>
        {identity && <p>{describeSignIn(currentIdentity)}</p>}
        <a class="button primary" href={getRedirectUrl("class").href}>
          {t("switch-stay")}
        </a>
        {identity && (
          <button type="button" onClick={() => signIn(linkedToken.token, getRedirectUrl("class"))}>
            {t("switch-replace")}
          </button>
        )}
      </section>
    </main>
  );
}
