import { getContrastColor, getSignedColor } from "../../lib/colors";
import { t } from "../../lib/i18n";
import { range } from "../../lib/math";
import { getClassName } from "../network/labels";
import { framePayload, settings } from "../network/serverState";
import { SplitFooter } from "./SplitFooter";

const [MAX_FULL_SIZE_CLASSES, MAX_MATRIX_CLASSES, MAX_LISTED_ERRORS] = [5, 30, 40];

/** The number of Latin letters that fit across the column headers. */
const MAX_HEADER_WIDTH = 32;

interface Props {
  counts: Uint32Array;
  labels: number[];
}

export function ConfusionMatrix() {
  const { classes } = settings.value.data;
  const { confusion: counts, sample_count: count = 0 } = framePayload.value.results ?? {};
  if (counts?.length !== classes ** 2) return <div class="plot" />;
  const labels = range(0, classes);
  const correctCount = labels.reduce((sum, label) => sum + counts[label * (classes + 1)], 0);
  const View = classes > MAX_MATRIX_CLASSES ? FrequentErrors : MatrixTable;
  return (
    <>
      <View counts={counts} labels={labels} />
      <SplitFooter>{t("correct-count", { right: correctCount, count })}</SplitFooter>
    </>
  );
}

/** A CJK character is as wide as two Latin letters. */
const estimateWidth = (name: string) => name.replace(/[\u2e80-\uffff]/g, "xx").length;

/** Blue for correct and orange for incorrect, scaled by the fraction of the true class. */
function MatrixTable({ counts, labels }: Props) {
  const isDense = labels.length > MAX_FULL_SIZE_CLASSES;
  // Names that do not fit above the columns are written once, in numbered rows.
  const hasLongNames = labels.some(
    (label) => estimateWidth(getClassName(label)) > Math.max(2, MAX_HEADER_WIDTH / labels.length),
  );
  return (
    <div class="confusion">
      <span class="secondary-text x-label">{t("predicted")}</span>
      <span class="secondary-text y-label">{t("actual")}</span>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region needs keyboard focus */}
      <div tabIndex={0}>
        <table
          class={`${isDense ? "dense" : ""} ${hasLongNames ? "long-names" : ""}`}
          aria-label={t("confusion-description")}
        >
          <tbody>
            <tr>
              <td class="corner" />
              {labels.map((label) => (
                <th
                  key={label}
                  scope="col"
                  title={getClassName(label)}
                  aria-label={getClassName(label)}
                >
                  {hasLongNames ? label + 1 : getClassName(label)}
                </th>
              ))}
            </tr>
            {labels.map((row) => {
              const rowCounts = counts.subarray(row * labels.length, (row + 1) * labels.length);
              const total = rowCounts.reduce((a, b) => a + b, 0) || 1;
              return (
                <tr key={row}>
                  <th scope="row" title={getClassName(row)}>
                    {hasLongNames ? (
                      <div>
                        {getClassName(row)} <b>{row + 1}</b>
                      </div>
                    ) : (
                      getClassName(row)
                    )}
                  </th>
                  {labels.map((column) => {
                    const intensity =
                      Math.sqrt(rowCounts[column] / total) * (column === row ? 0.85 : -0.85);
                    const style = {
                      background: getSignedColor(intensity, 1),
                      color: getContrastColor(intensity, 1),
                    };
                    return (
                      <td
                        key={column}
                        style={style}
                        title={`${getClassName(row)} → ${getClassName(column)}`}
                      >
                        {rowCounts[column] || ""}
                      </td>
                    );
                  })}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </div>
  );
}

/** Replaces the matrix above MAX_MATRIX_CLASSES, where it is unreadable. */
function FrequentErrors({ counts, labels: { length } }: Props) {
  const errors = [...counts.keys()]
    .filter((index) => counts[index] && index % (length + 1))
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, MAX_LISTED_ERRORS);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region needs keyboard focus
    <div class="frequent-errors" tabIndex={0}>
      <table>
        <caption>{t("frequent-errors")}</caption>
        <tbody>
          {errors.map((index) => (
            <tr key={index}>
              <td>{getClassName(Math.floor(index / length))}</td>
              <td>→</td>
              <td>{getClassName(index % length)}</td>
              <td>{counts[index]}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
