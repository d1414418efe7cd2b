/** ∂L/∂w of one weight as a chain-rule product, one factor per row. */
import type { ComponentChildren } from "preact";
import type { FocusPayload } from "../../api/frames";
import { fitFormat, type Recompute, sumOver } from "../../lib/arithmetic";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import {
  renderActivation,
  renderLayerValue,
  renderPartial,
  renderWeight,
} from "../network/notation";
import { framePayload, settings } from "../network/serverState";
import { getActivations } from "./displayValues";

type Factor = [name: ComponentChildren, why: ComponentChildren, amount: number];

const MAX_TERMS = 3;

function fitDigits(result: number, recompute: Recompute) {
  const format = (value: number, extraDigits: number) => formatNumber(value, 4 + extraDigits);
  return fitFormat(format, result, recompute, 6) ?? formatNumber;
}

export function ChainRule({ focus, column }: { focus: FocusPayload; column: number }) {
  const { layer, unit } = focus;
  const [z, w] = [renderLayerValue("z", layer, unit), renderWeight(layer, unit, column)];
  const input = column ? getActivations(framePayload.value, layer - 1)[column - 1] : 1;
  const factors: Factor[] = [
    ...getDeltaFactors(focus),
    [
      <>
        ∂{z}/∂{w}
      </>,
      column ? renderLayerValue("a", layer - 1, column - 1) : t("bias-input"),
      input,
    ],
  ];
  const format = fitDigits(focus.gradient[column], (round) =>
    factors.reduce((product, factor) => product * round(factor[2]), 1),
  );
  return (
    <table class="chain" aria-label={t("chain-rule")}>
      <caption>{t("chain-rule")}</caption>
      <tbody>
        {factors.map(([name, explanation, value], index) => (
          <tr key={index}>
            <th>{name}</th>
            <td class="secondary-text">{explanation}</td>
            <td>
              {index > 0 && "× "}
              {format(value)}
            </td>
          </tr>
        ))}
        <tr class="product">
          <th colSpan={2}>{renderPartial("L", w)}</th>
          <td>= {formatNumber(focus.gradient[column])}</td>
        </tr>
      </tbody>
    </table>
  );
}

function getDeltaFactors({ layer, unit, da_dz, dL_da, outgoing }: FocusPayload): Factor[] {
  const [z, a] = [renderLayerValue("z", layer, unit), renderLayerValue("a", layer, unit)];
  const { layers } = framePayload.value;
  const delta = layers[layer - 1].delta[unit];
  const error = <i>a − y</i>;
  if (dL_da === null) return [[renderPartial("L", z), error, delta]];
  if (settings.value.layers[layer - 1].activation === "softmax") {
    return [[renderPartial("L", z), t("through-softmax"), delta]];
  }
  const pairs = Array.from(outgoing ?? [], (w, nextUnit) => [w, layers[layer].delta[nextUnit]]);
  const format = fitDigits(dL_da, (round) => sumOver(pairs, ([w, d]) => round(w) * round(d)));
  const paths = pairs.map(([w, d]) => `(${format(w)})(${format(d)})`);
  const sum =
    paths.length > MAX_TERMS ? t("sum-of-paths", { count: paths.length }) : paths.join(" + ");
  const mask = layers[layer - 1].mask?.[unit];
  const maskFactors: Factor[] =
    mask === undefined ? [] : [[t("dropout"), <i key="mask">m / (1 − p)</i>, mask]];
  return [
    [renderPartial("L", a), outgoing ? sum : error, dL_da],
    ...maskFactors,
    [
      <>
        ∂{a}/∂{z}
      </>,
      renderActivation(<i>z</i>, true),
      da_dz,
    ],
  ];
}
