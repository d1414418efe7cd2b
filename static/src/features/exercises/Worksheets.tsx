/** Printable worksheets, each with a different network, followed by the answer keys. */

import { signal } from "@preact/signals";
import { Printer } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, readBody } from "../../api/client";
import { createQuery } from "../../api/createQuery";
import { Field, Select } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { ResultView } from "../../components/ResultView";
import { t } from "../../lib/i18n";
import {
  EXERCISE_KINDS,
  type ExerciseKind,
  Grid,
  NumberGrid,
  ProblemStatement,
  QuestionList,
} from "./ExerciseSheet";

const linkedCount = Number(new URLSearchParams(location.search).get("worksheets"));
const options = signal({
  kind: "backward" as ExerciseKind,
  count: Math.min(linkedCount || 4, 300),
  seed: 1,
});

/** Returns the seed with the sheets, so that their labels match while a request is pending. */
async function fetchSheets(query: typeof options.value) {
  const sheets = await readBody(api.GET("/api/v1/worksheets", { params: { query } }));
  return { sheets, seed: query.seed };
}

export function Worksheets() {
  const [{ result, error, state }] = useState(() => createQuery(() => options.value, fetchSheets));
  const query = options.value;
  const setQuery = (nextQuery: typeof query) => {
    options.value = nextQuery;
  };
  const { sheets = [], seed = 0 } = result.value ?? {};
  const renderIntegerField = (name: "count" | "seed", max: number) => (
    <Field label={t(`worksheet-${name}`)}>
      <NumberInput
        displayValue={String(query[name])}
        isInteger
        min={1}
        max={max}
        onChange={(value) => setQuery({ ...query, [name]: value })}
      />
    </Field>
  );
  const getSheetLabelValues = (index: number) => ({ set: seed, number: index + 1 });
  return (
    <main class="worksheets">
      <div class="row toolbar">
        <Field label={t("exercises")}>
          <Select
            value={query.kind}
            options={EXERCISE_KINDS}
            formatOption={(kind) => t(`exercise-${kind}`)}
            onChange={(kind) => setQuery({ ...query, kind })}
          />
        </Field>
        {renderIntegerField("count", 300)}
        {renderIntegerField("seed", 9999)}
        <button type="button" class="primary align-end" onClick={() => print()}>
          <Printer size={16} aria-hidden />
          {t("print")}
        </button>
      </div>
      <ResultView state={state.value} message={error.value?.message}>
        {sheets.map(({ problem }, index) => (
          <section key={index} class="card sheet">
            <div class="row">
              <h2>{t("sheet", getSheetLabelValues(index))}</h2>
              <span class="align-end name-line">{t("student-name")}</span>
            </div>
            <ProblemStatement problem={problem} />
            <QuestionList
              questions={problem.questions}
              renderAnswer={({ rows, columns }) => (
                <Grid columns={columns}>
                  {Array.from({ length: rows * columns }, (_, cell) => (
                    <span key={cell} class="box" />
                  ))}
                </Grid>
              )}
            />
          </section>
        ))}
        {sheets.map(({ problem, solution }, index) => (
          <section key={index} class="card answer-key">
            <h2>{t("answer-key-title", getSheetLabelValues(index))}</h2>
            <QuestionList
              questions={problem.questions}
              renderAnswer={({ columns }, index) => (
                <NumberGrid values={solution[index]} columns={columns} />
              )}
            />
          </section>
        ))}
      </ResultView>
    </main>
  );
}
