/** Backpropagation, central differences and autodiff, side by side on one of the user's networks. */
import { api, readBody, type Schemas } from "../../api/client";
import { createQuery } from "../../api/createQuery";
import { ResultView } from "../../components/ResultView";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { range } from "../../lib/math";
import { fetchNetwork, NetworkSelect, selectedNetworkId } from "./NetworkSelect";
import { tab } from "./store";

const MAX_SAMPLES = 8;

const {
  result: comparison,
  error,
  state: requestStatus,
} = createQuery(
  () => (tab.value === "network" ? (selectedNetworkId.value ?? "") : null),
  async (selectedId) => {
    const { id, data, parameters } = await fetchNetwork(selectedId);
    const body = { samples: range(0, Math.min(MAX_SAMPLES, data.train_samples)) };
    const result = await readBody(
      api.POST("/api/v1/networks/{id}/gradients", { params: { path: { id } }, body }),
    );
    return { ...result, total: parameters, samples: body.samples.length };
  },
);

export function GradientCheckView() {
  const result = comparison.value;
  return (
    <>
      <NetworkSelect value={selectedNetworkId.value ?? ""} />
      <ResultView state={requestStatus.value} message={error.value?.message}>
        {result && (
          <>
            <p class="secondary-text">
              {t("compared-on", {
                samples: result.samples,
                shown: result.parameters.length,
                total: result.total,
              })}
            </p>
            {result.parameters.some(({ kink }) => kink) && (
              <p class="callout">{t("kink-explained")}</p>
            )}
            <ComparisonTable {...result} />
          </>
        )}
      </ResultView>
    </>
  );
}

function ComparisonTable({ parameters, methods }: Schemas["GradientComparison"]) {
  const renderRow = (name: string, formatCell: (method: (typeof methods)[number]) => string) => (
    <tr class="summary">
      <th>{name}</th>
      {methods.map((method) => (
        <td key={method.method}>{formatCell(method)}</td>
      ))}
    </tr>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region needs keyboard focus
    <div class="scrollable" tabIndex={0}>
      <table id="comparison">
        <thead>
          <tr>
            <td />
            {methods.map(({ method }) => (
              <th key={method}>{t(`method-${method}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {renderRow(t("largest-difference"), ({ method, largest_error }) =>
            method === "backprop" ? "–" : formatNumber(largest_error, 3),
          )}
          {renderRow(t("cost"), ({ method, cost }) =>
            t(method === "autodiff" ? "cost-operations" : "cost-passes", { cost }),
          )}
          {renderRow(t("time"), ({ milliseconds }) => `${formatNumber(milliseconds, 3)} ms`)}
          {parameters.map(({ layer, unit, input, kink }, index) => (
            <tr key={index}>
              <th data-help="gradients">
                ∂<i>R</i>/∂<i>{input === null ? "b" : "w"}</i>
                <sup>({layer})</sup>
                <sub>{input === null ? unit + 1 : `${unit + 1},${input + 1}`}</sub>{" "}
                {kink && <b>{t("kink")}</b>}
              </th>
              {methods.map(({ method, gradient }) => (
                <td key={method}>{formatNumber(gradient[index], 11)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
