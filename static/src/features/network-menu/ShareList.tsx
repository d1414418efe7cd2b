import { useState } from "preact/hooks";
import { api, buildIdParams, readBody, type Schemas } from "../../api/client";
import { ConfirmButton } from "../../components/ConfirmButton";
import { t } from "../../lib/i18n";
import { enqueueCommand, showError } from "../network/commands";

export function ShareList() {
  const [shares, setShares] = useState<Schemas["NetworkListItem"][]>([]);
  const loadShares = () => readBody(api.GET("/api/v1/shares")).then(setShares);
  const deleteShare = (id: string) =>
    enqueueCommand(() => api.DELETE("/api/v1/shares/{id}", buildIdParams(id)).then(loadShares));
  return (
    <details onToggle={() => loadShares().catch(showError)}>
      <summary>{t("my-shares")}</summary>
      <ul class="item-list">
        {shares.map(({ id, name, step, widths }) => (
          <li key={id}>
            <a class="truncate" href={`?share=${id}`}>
              {name || t("unnamed")} · {widths.join("-")} · {t("step")} {step}
            </a>
            <ConfirmButton
              label={t("delete-share")}
              warning={t("delete-permanently")}
              onConfirm={() => deleteShare(id)}
            />
          </li>
        ))}
      </ul>
    </details>
  );
}
