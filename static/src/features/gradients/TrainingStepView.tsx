/** One training step of the user's network as a static graph, timed beside the dynamic step. */
import { api, readBody, type Schemas } from "../../api/client";
import { createQuery } from "../../api/createQuery";
import { ResultView } from "../../components/ResultView";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { fetchNetwork, NetworkSelect, ownNetworkId } from "./NetworkSelect";
import { StepGraph } from "./StepGraph";
import { tab } from "./store";

const {
  result: staticGraph,
  error,
  state: requestStatus,
} = createQuery(
  () => (tab.value === "step" ? ownNetworkId.value : null),
  async (selectedId) => {
    const id = selectedId || (await fetchNetwork(selectedId)).id;
    const params = { path: { id } };
    const graph = await readBody(api.GET("/api/v1/networks/{id}/static-graph", { params }));
    return { ...graph, selectedId };
  },
);

export function TrainingStepView() {
  // The query retains the previous network's graph while the next one is pending.
  const result = staticGraph.value?.selectedId === ownNetworkId.value ? staticGraph.value : null;
  return (
    <>
      <NetworkSelect value={ownNetworkId.value ?? ""} />
      <ResultView
        state={ownNetworkId.value === null ? "pending" : requestStatus.value}
        message={error.value?.message}
      >
        {result && (
          <>
            <StepTimes {...result} />
            <StepGraph values={result.values} />
          </>
        )}
      </ResultView>
    </>
  );
}

function formatDuration(microseconds: number): string {
  const [amount, unit] = microseconds < 1000 ? [microseconds, "µs"] : [microseconds / 1000, "ms"];
  return `${formatTrimmed(amount, 3)} ${unit}`;
}

function StepTimes(graph: Schemas["StaticGraph"]) {
  const ratio = graph.dynamic_microseconds / graph.static_microseconds;
  const measurements = {
    "step-compile": formatDuration(graph.compile_microseconds),
    "step-static": formatDuration(graph.static_microseconds),
    "step-dynamic": formatDuration(graph.dynamic_microseconds),
    "step-ratio": `${formatTrimmed(ratio, 3)}×`,
  };
  const counts = { batch: graph.batch_size, total: graph.training_batch_size };
  return (
    <>
      <dl class="step-times" data-help="static-graph">
        {Object.entries(measurements).map(([messageId, text]) => (
          <div key={messageId}>
            <dt>{t(messageId, { executor: graph.executor })}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <p class="secondary-text fine-print">
        {t("step-measured", counts)} {counts.batch < counts.total && t("step-reduced", counts)}{" "}
        {t("step-legend")}
      </p>
    </>
  );
}
