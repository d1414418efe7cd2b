import { useEffect, useState } from "preact/hooks";
import { api, readBody, type Schemas } from "../../api/client";
import { Dialog } from "../../components/Dialog";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { buildClassParams, type ClassDialogProps } from "./classes";

interface HandoutItem {
  name: string;
  detail: string;
  body: Schemas["Handout"];
}

async function fetchHandoutItems(): Promise<HandoutItem[]> {
  const networks = await readBody(
    api.GET("/api/v1/networks", { params: { query: { limit: 50 } } }),
  );
  const tables = await readBody(api.GET("/api/v1/tables"));
  return [
    ...networks.map(({ id, name, widths, epoch, dataset, table_name }) => ({
      name: name || t("unnamed"),
      detail: [
        dataset ? t(`dataset-${dataset}`) : table_name,
        widths.join("-"),
        t("at-epoch", { epoch }),
      ]
        .filter(Boolean)
        .join(" · "),
      body: { network: id },
    })),
    ...tables.map(({ id, name, rows }) => ({
      name,
      detail: t("table-row-count", { rows }),
      body: { table: id },
    })),
  ];
}

export function HandoutDialog({ classSummary, onClose }: ClassDialogProps) {
  const { runAction, isPending, errorAlert } = useAction();
  const [items, setItems] = useState<HandoutItem[] | null>(null);
  const [recipientCounts, setRecipientCounts] = useState<Record<number, number>>({});
  useEffect(() => void runAction(() => fetchHandoutItems().then(setItems)), [runAction]);
  const sendHandout = (body: HandoutItem["body"], index: number) =>
    runAction(async () => {
      const { count } = await readBody(
        api.POST("/api/v1/classes/{code}/handouts", { ...buildClassParams(classSummary), body }),
      );
      setRecipientCounts({ ...recipientCounts, [index]: count });
    });
  return (
    <Dialog title={t("send-to-all")} onClose={onClose}>
      <p>{t(items?.length === 0 ? "nothing-to-send" : "send-explained")}</p>
      {!items && isPending && <LoadingIndicator />}
      <ul class="item-list wrapped">
        {items?.map(({ name, detail, body }, index) => (
          <li key={index}>
            <span class="truncate">
              <b>{name}</b> <span class="secondary-text">{detail}</span>
            </span>
            <button
              type="button"
              disabled={isPending || index in recipientCounts}
              onClick={() => sendHandout(body, index)}
            >
              {index in recipientCounts
                ? t("sent-to", { count: recipientCounts[index] })
                : t("send")}
            </button>
          </li>
        ))}
      </ul>
      {errorAlert}
    </Dialog>
  );
}
