import type { Schemas } from "../../api/client";
import { formatTrimmed, subscriptDigits } from "../../lib/format";
import { t } from "../../lib/i18n";
import { variable } from "./store";

const formatValue = (value: number | null | undefined) =>
  value == null ? t("not-defined") : formatTrimmed(value, 13);

export function MethodComparison({ derivatives }: { derivatives: Schemas["Derivatives"] }) {
  const name = variable.value;
  const gradient = Object.entries(derivatives.gradients.reverse);
  return (
    <div class="methods">
      <table>
        <tbody>
          <tr>
            <th>
              <i>f</i>
            </th>
            <td id="value">
              <b>{formatValue(derivatives.value)}</b>
            </td>
          </tr>
          {gradient.map(([variableName, value]) => (
            <tr key={variableName}>
              <th data-help="partial-derivative">
                ∂<i>f</i>/∂<i>{subscriptDigits(variableName)}</i>
              </th>
              <td>
                <b>{formatValue(value)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {name && (
        <table id="by-method">
          <caption>{t("by-each-method", { name: subscriptDigits(name) })}</caption>
          <tbody>
            {Object.entries(derivatives.gradients).map(([method, values]) => (
              <tr key={method}>
                <th data-help={`method-${method}`}>{t(`method-${method}`)}</th>
                <td>{formatValue(values[name])}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {derivatives.corners.length > 0 && <p class="callout">{t("at-corner")}</p>}
    </div>
  );
}
