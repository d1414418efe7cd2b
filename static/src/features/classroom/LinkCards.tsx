/** A printable card for each student on the roster, with the QR code of their personal link. */
import { Printer } from "lucide-preact";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { QrCode } from "../../components/QrCode";
import { ErrorAlert } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { buildSignInLink } from "./classes";
import { useRoster } from "./RosterDialog";

export function LinkCards({ code }: { code: string }) {
  const { value: roster, errorMessage } = useRoster(code);
  return (
    <main class="teacher">
      <div class="row toolbar screen-only">
        <a class="button" href="class">
          {t("back-to-class")}
        </a>
        <p class="secondary-text">{t("links-explained")}</p>
        <button type="button" class="primary align-end" disabled={!roster} onClick={() => print()}>
          <Printer size={16} aria-hidden />
          {t("print")}
        </button>
      </div>
      <ErrorAlert text={errorMessage} />
      {!roster && !errorMessage && <LoadingIndicator />}
      <ul class="link-cards">
        {roster?.students.map(({ id, name, student_id, token }) => (
          <li key={id}>
            <QrCode text={buildSignInLink(token)} />
            <div>
              <b>{name}</b>
              <p>{student_id}</p>
              <small>{t("card-explained")}</small>
            </div>
            <code>{buildSignInLink(token)}</code>
          </li>
        ))}
      </ul>
    </main>
  );
}
