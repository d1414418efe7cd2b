import { useState } from "preact/hooks";
import { api, type Schemas } from "../../api/client";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Field } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { NumberInput } from "../../components/NumberInput";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { buildClassParams, type ClassDialogProps, type ClassSummary } from "./classes";

interface Props {
  classSummary?: ClassSummary;
  submitLabel: string;
  onSave: (body: Schemas["ClassCreate"]) => Promise<unknown>;
}

export function ClassForm({ classSummary, submitLabel, onSave }: Props) {
  const [capacity, setCapacity] = useState(classSummary?.capacity ?? 300);
  const { createSubmitHandler, isPending, errorAlert } = useAction();
  return (
    <form class="fields" onSubmit={createSubmitHandler(({ name }) => onSave({ name, capacity }))}>
      <Field label={t("class-name")}>
        <input
          class="text"
          name="name"
          defaultValue={classSummary?.name}
          required
          maxLength={100}
        />
      </Field>
      <Field label={t("class-size")}>
        <NumberInput
          displayValue={String(capacity)}
          isInteger
          min={1}
          max={1000}
          onChange={setCapacity}
        />
      </Field>
      {errorAlert}
      <button type="submit" class="primary" disabled={isPending}>
        {submitLabel}
      </button>
    </form>
  );
}

export function ClassSettingsDialog({ classSummary, onClose }: ClassDialogProps) {
  const { runAction, errorAlert } = useAction();
  const classParams = buildClassParams(classSummary);
  return (
    <Dialog title={t("class-settings")} onClose={onClose}>
      <ClassForm
        classSummary={classSummary}
        submitLabel={t("save")}
        onSave={(body) =>
          api.PATCH("/api/v1/classes/{code}", { ...classParams, body }).then(onClose)
        }
      />
      {errorAlert}
      <ConfirmButton
        label={t("delete-class")}
        warning={t("delete-class-warning", { count: classSummary.students.length })}
        onConfirm={() =>
          runAction(() => api.DELETE("/api/v1/classes/{code}", classParams).then(onClose))
        }
      />
    </Dialog>
  );
}
