import { t } from "../../lib/i18n";
import { renameNetwork } from "../network/commands";
import { catalogue } from "../network/serverState";

export function NameInput({ id, name }: { id: string; name: string }) {
  return (
    <input
      key={`${id} ${name}`}
      class="name"
      aria-label={t("name")}
      placeholder={t("unnamed")}
      maxLength={catalogue.value.limits.name_length}
      defaultValue={name}
      onChange={(event) => renameNetwork(id, event.currentTarget.value)}
    />
  );
}
