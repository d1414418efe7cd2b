import { useEffect, useState } from "preact/hooks";
import { api, readBody, type Schemas } from "../../api/client";
import { ConfirmButton } from "../../components/ConfirmButton";
import { CopyableText } from "../../components/CopyableText";
import { Field } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { QrCode } from "../../components/QrCode";
import { useAction } from "../../components/useAction";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { buildSignInLink, type ClassDialogProps } from "./classes";

export function StudentDialog({
  classSummary,
  student,
  onClose,
}: ClassDialogProps & { student: Schemas["StudentStatus"] }) {
  const { runAction, createSubmitHandler, errorAlert } = useAction();
  const [link, setLink] = useState("");
  const [isSignedOut, setSignedOut] = useState(false);
  const [networks, setNetworks] = useState<Schemas["NetworkListItem"][] | null>(null);
  const [typedId, setTypedId] = useState(student.student_id ?? "");
  const rosterEntry =
    !student.student_id &&
    classSummary.students.find(({ student_id }) => student_id === typedId.trim());
  const [requestOptions] = useState({
    params: { path: { code: classSummary.code, id: student.id } },
  });
  useEffect(() => {
    runAction(() =>
      readBody(api.GET("/api/v1/classes/{code}/students/{id}/networks", requestOptions)).then(
        setNetworks,
      ),
    );
  }, [runAction, requestOptions]);

  async function createSignInLink() {
    const { token } = await readBody(
      api.POST("/api/v1/classes/{code}/students/{id}/token", requestOptions),
    );
    setSignedOut(false);
    setLink(buildSignInLink(token));
  }

  async function saveStudentId({ id }: Record<string, string>) {
    const options = { ...requestOptions, body: { student_id: id } };
    await api.PATCH("/api/v1/classes/{code}/students/{id}", options);
    onClose();
  }

  async function signOut() {
    await api.DELETE("/api/v1/classes/{code}/students/{id}/tokens", requestOptions);
    setLink("");
    setSignedOut(true);
  }

  return (
    <Dialog title={student.name} onClose={onClose}>
      {link ? (
        <div class="sign-in-link">
          <QrCode text={link} />
          <p>{t("sign-in-link-explained", { name: student.name })}</p>
          <CopyableText text={link} label={t("sign-in-link")} rows={3} />
        </div>
      ) : (
        <ul class="item-list wrapped">
          {networks?.length === 0 && <li class="secondary-text">{t("student-no-networks")}</li>}
          {networks?.map(({ id, name, widths, epoch, train_loss }) => (
            <li key={id}>
              <span class="truncate">
                <b>{name || t("unnamed")}</b>{" "}
                <span class="secondary-text">
                  {widths.join("-")} ·{" "}
                  {t("network-progress", { epoch, loss: formatNumber(train_loss, 3) })}
                </span>
              </span>
              <a class="button" href={`./?network=${id}`} target="_blank" rel="noopener">
                {t("open")}
              </a>
            </li>
          ))}
        </ul>
      )}
      <form class="row student-id" onSubmit={createSubmitHandler(saveStudentId)}>
        <Field label={t("student-id")}>
          <input
            class="text"
            name="id"
            value={typedId}
            onInput={(event) => setTypedId(event.currentTarget.value)}
            required
            maxLength={100}
          />
        </Field>
        <button type="submit">{t(rosterEntry ? "merge-students" : "save")}</button>
      </form>
      {rosterEntry && (
        <p role="status">{t("merge-explained", { name: student.name, entry: rosterEntry.name })}</p>
      )}
      {isSignedOut && <p role="status">{t("signed-out-everywhere", { name: student.name })}</p>}
      {errorAlert}
      <div class="row toolbar">
        <button type="button" hidden={link !== ""} onClick={() => runAction(createSignInLink)}>
          {t("sign-in-link")}
        </button>
        <ConfirmButton
          key={isSignedOut}
          label={t("sign-out-everywhere")}
          warning={t("sign-out-everywhere-warning")}
          onConfirm={() => runAction(signOut)}
        />
        <span class="align-end" />
        <ConfirmButton
          label={t("remove-student")}
          warning={t("remove-student-warning")}
          onConfirm={() =>
            runAction(() =>
              api.DELETE("/api/v1/classes/{code}/students/{id}", requestOptions).then(onClose),
            )
          }
        />
      </div>
    </Dialog>
  );
}
