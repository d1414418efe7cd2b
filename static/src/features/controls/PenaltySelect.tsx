import { Field, Select } from "../../components/controls";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { patchNetwork } from "../network/commands";
import { settings } from "../network/serverState";

const PENALTIES = [0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10];

export function PenaltySelect({ name }: { name: "l1" | "l2" }) {
  return (
    <Field label={t(name)} help={name}>
      <Select
        value={settings.value.training[name]}
        options={PENALTIES}
        formatOption={(strength) => formatTrimmed(strength)}
        onChange={(strength) => patchNetwork({ training: { [name]: strength } })}
      />
    </Field>
  );
}
