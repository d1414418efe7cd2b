/** The operations of a training step in execution order, with an arc for each edge in a phase. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { subscriptDigits } from "../../lib/format";
import { t } from "../../lib/i18n";
import { toRem } from "../../lib/scale";

type Values = Schemas["StepValue"][];

const PHASES = ["forward", "backward", "update"] as const;
const [ROW_HEIGHT, GUTTER_WIDTH, MAX_ROWS, MAX_OPERANDS] = [22, 34, 40, 3];
const OPERATOR_SYMBOLS: Record<string, string> = {
  ...{ add: "+", subtract: "−", multiply: "×", divide: "÷", greater: ">" },
  ...{ matmul: "@", large_matmul: "@" },
};

/** Values without a symbol are v₁, v₂, … */
function getValueNames(values: Values): ComponentChildren[] {
  let count = 0;
  return values.map(({ primitive, symbol, layer }, index) => {
    if (!symbol) return subscriptDigits(`v${++count}`);
    if (primitive === "constant") return symbol;
    return (
      <b key={index}>
        {subscriptDigits(symbol)}
        {layer && <sup>({layer})</sup>}
      </b>
    );
  });
}

function renderExpression(value: Values[number], names: ComponentChildren[]): ComponentChildren {
  const operands = value.inputs.map((input, index) => [
    names[input],
    value.transposed[index] && <sup key={index}>T</sup>,
  ]);
  const operator = OPERATOR_SYMBOLS[value.primitive];
  if (operator) return [operands[0], ` ${operator} `, operands[1]];
  const displayed = operands.length > MAX_OPERANDS ? [operands[0], "…", operands.at(-1)] : operands;
  const list = displayed.map((operand, index) => [index > 0 && ", ", operand]);
  return value.primitive === "concatenate" ? ["[", list, "]"] : [value.primitive, "(", list, ")"];
}

function buildArcPath(sourceRow: number, targetRow: number): string {
  const [start, end] = [sourceRow, targetRow].map((row) => (row + 0.5) * ROW_HEIGHT);
  const x = GUTTER_WIDTH - 5;
  const controlX = x - Math.min(38, 9 * (targetRow - sourceRow));
  return `M${x},${start} C${controlX},${start} ${controlX},${end} ${x},${end}`;
}

export function StepGraph({ values }: { values: Values }) {
  const [activeIndex, setActiveIndex] = useState(-1);
  const names = getValueNames(values);
  const getRowClass = (index: number) => {
    if (index === activeIndex) return "active";
    return values[activeIndex]?.inputs.includes(index) ? "operand" : undefined;
  };
  const sections = PHASES.map((phase) => {
    const indices = [...values.keys()].filter((index) => values[index].phase === phase);
    const rows = indices.slice(0, MAX_ROWS);
    return (
      <section key={phase} id={`step-${phase}`}>
        <p>
          <b>{t(`step-phase-${phase}`)}</b>{" "}
          <span class="secondary-text">{t("step-operations", { count: indices.length })}</span>
        </p>
        <div class="step-operations">
          <svg
            viewBox={`0 0 ${GUTTER_WIDTH} ${rows.length * ROW_HEIGHT}`}
            style={{ width: toRem(GUTTER_WIDTH), height: toRem(rows.length * ROW_HEIGHT) }}
            aria-hidden="true"
          >
            {rows.map((index, row) => (
              <g key={index} class={getRowClass(index)}>
                {[...new Set(values[index].inputs)]
                  .filter((input) => rows.includes(input))
                  .map((input) => (
                    <path key={input} d={buildArcPath(rows.indexOf(input), row)} />
                  ))}
                <circle cx={GUTTER_WIDTH - 5} cy={(row + 0.5) * ROW_HEIGHT} r={3.5} />
              </g>
            ))}
          </svg>
          <ol onPointerLeave={(event) => event.pointerType === "mouse" && setActiveIndex(-1)}>
            {rows.map((index) => (
              <li
                key={index}
                class={getRowClass(index)}
                style={{ height: toRem(ROW_HEIGHT) }}
                onPointerEnter={() => setActiveIndex(index)}
              >
                <span>
                  {names[index]} = {renderExpression(values[index], names)}
                </span>
                <span class="secondary-text">{values[index].shape.join("×") || "1"}</span>
              </li>
            ))}
          </ol>
        </div>
        {indices.length > MAX_ROWS && (
          <p class="secondary-text">{t("step-omitted", { count: indices.length - MAX_ROWS })}</p>
        )}
      </section>
    );
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region needs keyboard focus
    <div class="step-graph" tabIndex={0}>
      {sections}
    </div>
  );
}
