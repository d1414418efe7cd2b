/** Steps through the tape: values then adjoints in reverse mode, or tangents in forward mode. */

import { signal } from "@preact/signals";
import { ChevronLeft, ChevronRight, RotateCcw } from "lucide-preact";
import { IconButton, SegmentedControl } from "../../components/controls";
import {
  type Format,
  fitFormat,
  parenthesizeNegative,
  type Recompute,
  sumOver,
} from "../../lib/arithmetic";
import { formatTrimmed, subscriptDigits } from "../../lib/format";
import { t } from "../../lib/i18n";
import { ComputationGraph, formatNodeExpression, getNodeNames } from "./ComputationGraph";
import { type Explanation, variable, variables } from "./store";

type Mode = "reverse" | "forward";
interface TapeStep {
  node: number;
  kind: "value" | "adjoint" | "tangent";
}

// Module-level state, because the view is unmounted while there is no result.
const selectedMode = signal<Mode>("reverse");
const selectedStepIndex = signal(Number.POSITIVE_INFINITY);

const formatOperand = (value: number | null) =>
  value !== null && value < 0 ? `(${formatTrimmed(value, 4)})` : formatTrimmed(value ?? 0, 4);

function listTapeSteps({ tape, links }: Explanation, mode: Mode): TapeStep[] {
  const computed = tape.nodes.flatMap(({ op }, node) => (op === "number" ? [] : [node]));
  if (mode === "forward") return computed.map((node) => ({ node, kind: "tangent" }));
  const reachableNodes = new Set([tape.output, ...links.map((link) => link.source)]);
  return [
    ...computed.map((node): TapeStep => ({ node, kind: "value" })),
    ...computed
      .filter((node) => reachableNodes.has(node))
      .reverse()
      .map((node): TapeStep => ({ node, kind: "adjoint" })),
  ];
}

export function AutodiffView({ explanation }: { explanation: Explanation }) {
  const mode = selectedMode.value;
  const { tape, links, adjoints } = explanation;
  const tangents = explanation.tangents[variable.value] ?? [];
  const tapeSteps = listTapeSteps(explanation, mode);
  const position = Math.min(selectedStepIndex.value, tapeSteps.length - 1);
  const [completedSteps, currentStep] = [tapeSteps.slice(0, position + 1), tapeSteps[position]];
  const isCompleted = (node: number, ...kinds: TapeStep["kind"][]) =>
    completedSteps.some((tapeStep) => tapeStep.node === node && kinds.includes(tapeStep.kind));
  const navigateTo = (stepIndex: number) => {
    selectedStepIndex.value =
      stepIndex >= tapeSteps.length - 1 ? Number.POSITIVE_INFINITY : Math.max(0, stepIndex);
  };

  return (
    <>
      <div class="row">
        <SegmentedControl
          label={t("mode")}
          value={mode}
          options={["reverse", "forward"] as const}
          formatOption={(option) => t(`method-${option}`)}
          getHelp={(option) => `method-${option}`}
          onChange={(option) => {
            selectedMode.value = option;
          }}
        />
        <span class="row step-controls">
          <button type="button" onClick={() => navigateTo(0)}>
            <RotateCcw size={15} aria-hidden />
            {t("from-start")}
          </button>
          <IconButton
            icon={ChevronLeft}
            label={t("previous-tape-step")}
            onClick={() => navigateTo(position - 1)}
          />
          <IconButton
            class="icon primary"
            icon={ChevronRight}
            label={t("next-tape-step")}
            onClick={() => navigateTo(position + 1)}
          />
          <span class="secondary-text">
            {position + 1} / {tapeSteps.length}
          </span>
        </span>
      </div>
      <ComputationGraph
        nodes={tape.nodes}
        label={t("graph-description")}
        annotations={{
          activeNode: currentStep?.node,
          isEvaluated: (node) =>
            tape.nodes[node].op === "number" || isCompleted(node, "value", "tangent"),
          getDerivativeLabel: (node) =>
            isCompleted(node, "adjoint")
              ? formatTrimmed(adjoints[node], 4)
              : isCompleted(node, "tangent")
                ? formatTrimmed(tangents[node] ?? 0, 4)
                : null,
          getEdgeLabel: (source, target) => {
            const locals = links.filter((link) => link.source === source && link.target === target);
            return locals.map((link) => `×${formatOperand(link.local)}`).join(", ");
          },
          isHighlighted: (source, target) =>
            (currentStep?.kind === "adjoint" ? source : target) === currentStep?.node,
        }}
      />
      <div class="step-calculation" aria-live="polite">
        {currentStep && (
          <StepCalculation explanation={explanation} tapeStep={currentStep} tangents={tangents} />
        )}
      </div>
      <p class="secondary-text fine-print">
        {t(`legend-${mode}`, { name: subscriptDigits(variable.value ?? "x") })}{" "}
        <b id="costs">
          {t("costs", {
            reverse: links.length,
            passes: variables.value.length,
            forward: links.length * variables.value.length,
          })}
        </b>
      </p>
    </>
  );
}

const formatValue = (value: number, extraDigits = 0) => formatTrimmed(value, 6 + extraDigits);

function fitOperand(result: number, recompute: Recompute): Format {
  return parenthesizeNegative(fitFormat(formatValue, result, recompute, 11) ?? formatValue);
}

function formatProducts(pairs: number[][], result: number): string {
  const operand = fitOperand(result, (round) => sumOver(pairs, ([a, b]) => round(a) * round(b)));
  const terms = pairs.map(([a, b]) => `${operand(a)} × ${operand(b)}`).join(" + ");
  return (terms && `${terms} = `) + formatValue(result);
}

/** The effect of rounding an input is estimated from the local derivative. */
function formatOperation({ tape: { nodes }, links }: Explanation, index: number): string {
  const [node, getValue] = [nodes[index], (input: number) => nodes[input].value ?? 0];
  const getDerivative = (input: number) =>
    links.find((link) => link.source === input && link.target === index)?.local ??
    Math.max(1, Math.abs(getValue(index) / (getValue(input) || 1)));
  const operand = fitOperand(
    getValue(index),
    (round) =>
      getValue(index) +
      sumOver(
        node.inputs,
        (input) => getDerivative(input) * (round(getValue(input)) - getValue(input)),
      ),
  );
  return formatNodeExpression(node, (input) => operand(getValue(input)));
}

function StepCalculation({
  explanation,
  tapeStep,
  tangents,
}: {
  explanation: Explanation;
  tapeStep: TapeStep;
  tangents: number[];
}) {
  const { tape, links, adjoints } = explanation;
  const [names, node] = [getNodeNames(tape.nodes), tape.nodes[tapeStep.node]];
  const name = names[tapeStep.node];

  if (tapeStep.kind === "adjoint") {
    const paths = links.filter((link) => link.source === tapeStep.node);
    const chain = paths.map(({ target }) => `∂f/∂${names[target]} × ∂${names[target]}/∂${name}`);
    const products = paths.map(({ target, local }) => [adjoints[target], local]);
    return (
      <>
        <p>
          ∂f/∂{name} = {paths.length > 0 && `${chain.join(" + ")} = `}
          {formatProducts(products, adjoints[tapeStep.node])}
        </p>
        <p class="secondary-text">{t("adjoint-paths", { count: paths.length })}</p>
      </>
    );
  }
  const steps = node.inputs.length
    ? [
        formatNodeExpression(node, (input) => names[input]),
        formatOperation(explanation, tapeStep.node),
      ]
    : [];
  const products = links
    .filter((link) => link.target === tapeStep.node)
    .map(({ source, local }) => [local, tangents[source]]);
  return (
    <>
      <p>{[name, ...steps, formatTrimmed(node.value ?? 0, 6)].join(" = ")}</p>
      {tapeStep.kind === "tangent" ? (
        <p>
          ∂{name}/∂{subscriptDigits(variable.value ?? "x")} ={" "}
          {formatProducts(products, tangents[tapeStep.node] ?? 0)}
        </p>
      ) : (
        <p class="secondary-text">{t(node.inputs.length ? "value-computed" : "value-input")}</p>
      )}
    </>
  );
}
