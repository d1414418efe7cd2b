import { api, readBody, token } from "../../api/client";
import { Field } from "../../components/controls";
import { ErrorAlert, useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { describeSignIn } from "./SwitchAccountPrompt";
import { getRedirectUrl, type Identity, signIn } from "./signIn";

interface Props {
  code: string;
  /** The user who is already signed in. */
  identity: Identity | null;
  /** The error from loading `identity`. */
  errorMessage?: string;
}

export function JoinForm({ code, identity, errorMessage }: Props) {
  const { createSubmitHandler, isPending, errorAlert } = useAction();
  const query = new URLSearchParams(location.search);

  async function joinClass(form: Record<string, string>) {
    const params = { path: { code: form.code.replace(/[^\p{L}\p{N}]/gu, "") || "-" } };
    const body = { name: form.name, key: query.get("key") ?? "" };
    const joinResponse = await readBody(api.POST("/api/v1/classes/{code}/join", { params, body }));
    signIn(joinResponse.token, getRedirectUrl(""));
  }

  return (
    <main class="narrow-page">
      <form class="card" onSubmit={createSubmitHandler(joinClass)}>
        <h2>{t("join-title")}</h2>
        <ErrorAlert text={errorMessage ?? (token.value && !identity ? t("sign-in-ended") : "")} />
        <Field label={t("class-code")}>
          <input
            class="text code"
            name="code"
            defaultValue={code}
            required
            maxLength={12}
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
          />
        </Field>
        <Field label={t("nickname")}>
          <input class="text" name="name" required maxLength={40} autocomplete="off" />
        </Field>
        {token.value && (identity || errorMessage) && (
          <div class="replaces-sign-in">
            {identity && <p>{describeSignIn(identity)}</p>}
            <label>
              <input type="checkbox" required /> {t("switch-replace")}
            </label>
          </div>
        )}
        {errorAlert}
        <button type="submit" class="primary" disabled={isPending}>
          {t("join")}
        </button>
        <p class="secondary-text">{t("join-explained")}</p>
      </form>
    </main>
  );
}
