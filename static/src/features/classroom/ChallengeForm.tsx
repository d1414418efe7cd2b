/** The form that creates a challenge: its data, target and budget. */
import { useEffect, useState } from "preact/hooks";
import { api, buildIdParams, readBody, type Schemas } from "../../api/client";
import { Field, Select } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { buildClassParams } from "./classes";

type Table = Schemas["TableSummary"];

interface DataSource {
  name: string;
  data: NonNullable<Schemas["ChallengeCreate"]["data"]>;
  tableId?: string;
}

interface TableTask {
  table: Table;
  target: string;
  task: Table["columns"][number]["task"];
}

async function listSources(): Promise<DataSource[]> {
  const { datasets } = await readBody(api.GET("/api/v1/catalogue"));
  const tables = await readBody(api.GET("/api/v1/tables"));
  return [
    ...datasets
      .filter(({ gate }) => !gate)
      .map(({ dataset }) => ({
        name: t(`dataset-${dataset}`),
        data: { dataset, noise: 0.1, test_fraction: 0.3 },
      })),
    ...tables.map(({ id, name }) => ({ name, data: { table: id }, tableId: id })),
  ];
}

function createTask(table: Table, target: string): TableTask {
  const task = table.columns.find(({ name }) => name === target)?.task ?? "classification";
  return { table, target, task };
}

export function ChallengeForm(props: { code: string; onCreated: (id: string) => void }) {
  const { runAction, createSubmitHandler, isPending, errorAlert } = useAction();
  const [sources, setSources] = useState<DataSource[]>([]);
  const [sourceIndex, setSourceIndex] = useState(0);
  const [loadedTask, setTask] = useState<TableTask | null>(null);
  const [budget, setBudget] = useState({ max_parameters: 100, steps: 5000, max_entries: 5 });
  const source = sources.at(sourceIndex);
  const tableId = source?.tableId;
  const task = loadedTask?.table.id === tableId ? loadedTask : null;

  useEffect(() => void runAction(() => listSources().then(setSources)), [runAction]);
  useEffect(() => {
    if (!tableId) return;
    let isSelected = true;
    runAction(async () => {
      const table = await readBody(api.GET("/api/v1/tables/{id}", buildIdParams(tableId)));
      if (isSelected) setTask(createTask(table, table.suggested.target));
    });
    return () => {
      isSelected = false;
    };
  }, [runAction, tableId]);

  async function createChallenge({ title }: Record<string, string>) {
    if (!source) return;
    const data = task
      ? { table: task.table.id, target: task.target, task: task.task }
      : source.data;
    const body = { title: title || source.name, data, ...budget };
    const options = { ...buildClassParams(props), body };
    props.onCreated((await readBody(api.POST("/api/v1/classes/{code}/challenges", options))).id);
  }
  const renderBudgetField = (name: keyof typeof budget, min: number, max: number) => (
    <Field label={t(`budget-${name}`)}>
      <NumberInput
        displayValue={String(budget[name])}
        isInteger
        min={min}
        max={max}
        onChange={(value) => setBudget((oldBudget) => ({ ...oldBudget, [name]: value }))}
      />
    </Field>
  );
  return (
    <form class="fields" onSubmit={createSubmitHandler(createChallenge)}>
      <p>{t("challenge-explained")}</p>
      <Field label={t("name")}>
        <input class="text" name="title" maxLength={100} />
      </Field>
      <Field label={t("data")}>
        <Select
          value={sourceIndex}
          options={[...sources.keys()]}
          formatOption={(index) => sources[index]?.name}
          onChange={setSourceIndex}
        />
      </Field>
      {task && <TaskFields task={task} onChange={setTask} />}
      {renderBudgetField("max_parameters", 2, 20_000)}
      {renderBudgetField("steps", 1, 100_000)}
      {renderBudgetField("max_entries", 1, 100)}
      {errorAlert}
      <button type="submit" class="primary" disabled={isPending || !source || (!!tableId && !task)}>
        {t("set-challenge")}
      </button>
    </form>
  );
}

function TaskFields({ task, onChange }: { task: TableTask; onChange: (task: TableTask) => void }) {
  const columns = task.table.columns.filter(({ kind }) => kind !== "text");
  const isNumeric = columns.some(({ name, kind }) => name === task.target && kind === "number");
  return (
    <>
      <Field label={t("challenge-target")}>
        <Select
          value={task.target}
          options={columns.map(({ name }) => name)}
          formatOption={String}
          onChange={(target) => onChange(createTask(task.table, target))}
        />
      </Field>
      <Field label={t("challenge-task")}>
        <Select
          value={task.task}
          options={isNumeric ? (["classification", "regression"] as const) : [task.task]}
          formatOption={(taskType) => t(`challenge-${taskType}`)}
          onChange={(taskType) => onChange({ ...task, task: taskType })}
        />
      </Field>
    </>
  );
}
