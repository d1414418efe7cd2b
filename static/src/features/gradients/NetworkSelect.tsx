/** The choice of one of the user's networks, which the views of a network share. */
import { computed, signal } from "@preact/signals";
import { api, readBody } from "../../api/client";
import { createQuery } from "../../api/createQuery";
import { Select } from "../../components/controls";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { tab } from "./store";

/** An empty id selects a draft of the default network. null until the user chooses. */
export const selectedNetworkId = signal<string | null>(null);

const { result: networks, error: listError } = createQuery(
  () => (tab.value === "network" || tab.value === "step" ? tab.value : null),
  () => readBody(api.GET("/api/v1/networks", { params: { query: { limit: 50 } } })),
);

/** The user's choice, or else their first listed network. null while the list is loading. */
export const ownNetworkId = computed(() => {
  if (selectedNetworkId.value !== null) return selectedNetworkId.value;
  if (!networks.value) return listError.value ? "" : null;
  return networks.value[0]?.id ?? "";
});

export function fetchNetwork(id: string) {
  return readBody(
    id
      ? api.GET("/api/v1/networks/{id}", { params: { path: { id } } })
      : api.POST("/api/v1/networks", { params: { query: { draft: true } }, body: {} }),
  );
}

function getNetworkLabel(id: string): string {
  const listItem = networks.value?.find((item) => item.id === id);
  if (!listItem) return id ? t("unlisted-network") : t("first-network");
  return `${listItem.name || t("unnamed")} · ${listItem.widths.join("-")} · ${t("network-progress", { epoch: listItem.epoch, loss: formatNumber(listItem.train_loss, 3) })}`;
}

export function NetworkSelect({ value }: { value: string }) {
  return (
    <Select
      label={t("network")}
      value={value}
      options={[...new Set(["", ...(networks.value ?? []).map(({ id }) => id), value])]}
      title={getNetworkLabel(value)}
      formatOption={getNetworkLabel}
      onChange={(id) => {
        selectedNetworkId.value = id;
      }}
    />
  );
}
