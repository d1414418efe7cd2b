/** The class code, URL and QR code: above the dashboard, or enlarged for a projector. */
import { Maximize2, Pencil } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Field, IconButton } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { QrCode } from "../../components/QrCode";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { type ClassSummary, manualServerUrl, publicServerUrl } from "./classes";

export function JoinInstructions({
  classSummary,
  user,
}: {
  classSummary: ClassSummary;
  user: Schemas["CurrentUser"];
}) {
  const [isEnlarged, setEnlarged] = useState(false);
  const url = publicServerUrl.value;
  if (!user.classroom) return <p class="card join-instructions">{t("local-mode")}</p>;
  if (!url) return <ServerUrlForm />;

  const details = (
    <>
      <QrCode text={`${url}class?code=${classSummary.code}&key=${classSummary.key}`} />
      <div>
        <span class="secondary-text">{t("scan-or-open")}</span>
        <b id="join-url">{url.replace(/^http:\/\//, "")}class</b>
      </div>
      <div>
        <span class="secondary-text">{t("class-code")}</span>
        <b id="join-code">{classSummary.code}</b>
      </div>
      <div>
        <span class="secondary-text">{t(`state-${classSummary.state}-hint`)}</span>
        <b>
          {t("joined", { count: classSummary.students.length, capacity: classSummary.capacity })}
        </b>
      </div>
    </>
  );
  return (
    <section class="card join-instructions">
      {isEnlarged ? (
        <Dialog wide title={classSummary.name} onClose={() => setEnlarged(false)}>
          <div class="enlarged">{details}</div>
        </Dialog>
      ) : (
        details
      )}
      <span class="row align-end">
        {!user.address && (
          <IconButton
            icon={Pencil}
            label={t("change-server-url")}
            onClick={() => {
              manualServerUrl.value = "";
            }}
          />
        )}
        <button type="button" class="primary" onClick={() => setEnlarged(true)}>
          <Maximize2 size={16} aria-hidden />
          {t("enlarge")}
        </button>
      </span>
    </section>
  );
}

function ServerUrlForm() {
  const { createSubmitHandler, errorAlert } = useAction();
  async function saveServerUrl({ address }: Record<string, string>) {
    const text = address.normalize("NFKC").trim();
    const absoluteUrl = text.includes("//") ? text : `http://${text}`;
    if (!URL.canParse(absoluteUrl)) throw new Error(t("invalid-server-url"));
    const url = new URL(absoluteUrl);
    if (/^(localhost|127\.|0\.0\.0\.0|\[::1?\])/.test(url.hostname))
      throw new Error(t("invalid-server-url"));
    if (absoluteUrl !== text && !url.port) url.port = location.port;
    manualServerUrl.value = url.origin + url.pathname.replace(/\/?(class)?$/, "/");
  }
  return (
    <form
      class="card join-instructions server-url-form"
      onSubmit={createSubmitHandler(saveServerUrl)}
    >
      <p>{t("server-url-prompt")}</p>
      <Field label={t("server-url")}>
        <input class="text" name="address" placeholder="192.168.1.20" required />
      </Field>
      <button type="submit" class="primary">
        {t("save")}
      </button>
      {errorAlert}
    </form>
  );
}
