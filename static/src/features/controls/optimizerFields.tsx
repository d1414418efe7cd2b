/** The optimiser's coefficients and the learning rate's schedule. */
import type { Schemas } from "../../api/client";
import { Field, Select } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { patchNetwork, patchNetworkWith } from "../network/commands";
import { catalogue, network, settings } from "../network/serverState";

type Schedule = Schemas["ScheduleSpec"];
type CoefficientName = "momentum" | "beta1" | "beta2" | "weight_decay";

const SCHEDULE_KINDS = [null, "step", "exponential", "cosine"] as const;
const MIN_SCHEDULE_EPOCHS = 200;
const MAX_DECAY_FACTOR = 0.999999;

export function CoefficientFields() {
  const { training } = settings.value;
  const defaults = catalogue.value.optimizer_coefficients[training.optimizer];
  return (Object.keys(defaults) as CoefficientName[]).map((name) => (
    <Field key={name} label={t(name)} help={name}>
      <NumberInput
        displayValue={formatTrimmed(training[name] ?? defaults[name])}
        min={0}
        max={name === "weight_decay" ? undefined : MAX_DECAY_FACTOR}
        onChange={(value) =>
          patchNetwork({ training: { [name]: value === defaults[name] ? null : value } })
        }
        onClear={() => patchNetwork({ training: { [name]: null } })}
      />
    </Field>
  ));
}

/** A schedule counts from epoch 0, so a default that is chosen late must span the run so far. */
function createSchedule(kind: Schedule["kind"]): Schedule {
  const epochs = Math.max(MIN_SCHEDULE_EPOCHS, 100 * Math.ceil(network.peek().epoch / 50));
  if (kind === "cosine") return { kind, epochs };
  if (kind === "step") return { kind, epochs: epochs / 4, gamma: 0.5 };
  return { kind, gamma: 1 - Number((2 / epochs).toPrecision(1)) };
}

function changeSchedule(changes: Partial<Schedule>) {
  return patchNetworkWith(({ training: { schedule } }) => ({
    training: { schedule: schedule && { ...schedule, ...changes } },
  }));
}

export function ScheduleFields() {
  const { schedule } = settings.value.training;
  return (
    <>
      <Field label={t("schedule")} help="schedule">
        <Select
          value={schedule?.kind ?? null}
          options={SCHEDULE_KINDS}
          formatOption={(kind) => t(`schedule-${kind ?? "none"}`)}
          onChange={(kind) =>
            patchNetwork({ training: { schedule: kind && createSchedule(kind) } })
          }
        />
      </Field>
      {schedule?.epochs && (
        <Field label={t(`schedule-epochs-${schedule.kind}`)} help="schedule">
          <NumberInput
            displayValue={String(schedule.epochs)}
            isInteger
            min={1}
            max={1e9}
            onChange={(epochs) => changeSchedule({ epochs })}
          />
        </Field>
      )}
      {schedule?.gamma && (
        <Field label={t("schedule_gamma")} help="schedule">
          <NumberInput
            displayValue={formatTrimmed(schedule.gamma, 9)}
            min={1e-9}
            max={1}
            onChange={(gamma) => changeSchedule({ gamma })}
          />
        </Field>
      )}
    </>
  );
}
