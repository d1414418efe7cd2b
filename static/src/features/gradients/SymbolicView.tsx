import { api, readBody } from "../../api/client";
import { createQuery } from "../../api/createQuery";
import { getLogDomain, Plot } from "../../components/Plot";
import { Tex } from "../../components/Tex";
import { t } from "../../lib/i18n";
import { palette } from "../../lib/theme";
import { type Explanation, tab, variable } from "./store";

const { result: expressionSwell } = createQuery(
  () => tab.value === "symbolic" || null,
  () => readBody(api.GET("/api/v1/derivatives/swell")),
);

export function SymbolicView({ explanation }: { explanation: Explanation }) {
  const derivative = explanation.symbolic[variable.value];
  const sizes = expressionSwell.value;
  return (
    <>
      {derivative && (
        <>
          <div class="typeset">
            {derivative.latex === null ? (
              <p class="callout">{t("too-large-to-show")}</p>
            ) : (
              <Tex>{`\\frac{\\partial f}{\\partial ${explanation.latex_names[variable.value]}} = ${derivative.latex}`}</Tex>
            )}
          </div>
          <p class="secondary-text">
            {t("symbolic-size", { size: derivative.size, tape: explanation.tape.nodes.length })}
          </p>
        </>
      )}
      <h3>{t("swell-title")}</h3>
      <p class="secondary-text">{t("swell-explained")}</p>
      {sizes && (
        <Plot
          label={t("swell-title")}
          xLabel={t("swell-x-axis")}
          axes={{
            xDomain: [1, sizes.nestings.length],
            yDomain: getLogDomain([...sizes.symbolic, ...sizes.tape]),
            isLogY: true,
          }}
          series={[
            {
              x: sizes.nestings,
              y: sizes.symbolic,
              color: palette.value.negative,
              name: t("swell-symbolic"),
              hasMarkers: true,
            },
            {
              x: sizes.nestings,
              y: sizes.tape,
              color: palette.value.positive,
              name: t("swell-tape"),
              hasMarkers: true,
            },
          ]}
        />
      )}
    </>
  );
}
