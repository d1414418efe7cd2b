/** A computation graph, from its inputs on the left to its result on the right. */

import dagre from "@dagrejs/dagre";
import { useMemo } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { formatTrimmed, subscriptDigits } from "../../lib/format";
import { t } from "../../lib/i18n";
import { isPresenting } from "../../lib/presenting";
import { toRem } from "../../lib/scale";

type Nodes = Schemas["GraphNode"][];
interface Edge {
  source: number;
  target: number;
  points: { x: number; y: number }[];
}

const [WIDTH, HEIGHT, MAX_NODES] = [84, 44, 80];
/** An upper estimate for the digits of an edge label. */
const CHARACTER_WIDTH = 7.6;
const OPERATOR_SYMBOLS: Record<string, string> = {
  ...{ add: "+", subtract: "−", negate: "−", multiply: "×", divide: "÷", power: "^" },
  ...{ less: "<", greater: ">", at_most: "≤", at_least: "≥" },
};

/** Named nodes use their names, and constants their values. The rest are v₁, v₂, … */
export function getNodeNames(nodes: Nodes): string[] {
  let count = 0;
  return nodes.map(({ op, name, value }) => {
    if (name) return name === "pi" ? "π" : subscriptDigits(name);
    if (op === "number") return formatTrimmed(value ?? 0, 4);
    return subscriptDigits(`v${++count}`);
  });
}

export function formatNodeExpression(
  { op, inputs }: Nodes[number],
  operand: (input: number) => string,
): string {
  const args = inputs.map(operand);
  if (!OPERATOR_SYMBOLS[op]) return `${op}(${args.join(", ")})`;
  return args.length > 1
    ? args.join(` ${OPERATOR_SYMBOLS[op]} `)
    : `${OPERATOR_SYMBOLS[op]}${args[0]}`;
}

/** `labelWidths[node][i]` is the space to reserve on the edge from input i of `node`. */
function computeLayout(nodes: Nodes, labelWidths?: number[][]) {
  const hasAnnotations = labelWidths !== undefined;
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({
    rankdir: "LR",
    nodesep: hasAnnotations ? 34 : 16,
    ranksep: hasAnnotations ? 14 : 26,
    edgesep: 14,
    marginx: 8,
    marginy: 24,
  });
  nodes.forEach(({ op, inputs }, index) => {
    graph.setNode(String(index), {
      width: op === "number" ? 56 : WIDTH,
      height: op === "number" ? 28 : HEIGHT,
    });
    inputs.forEach((input, inputIndex) => {
      const width = labelWidths?.[index][inputIndex];
      graph.setEdge(
        String(input),
        String(index),
        width ? { width, height: 16, labelpos: "c" } : {},
      );
    });
  });
  dagre.layout(graph);
  const edges = graph.edges().map((edge) => ({
    source: +edge.v,
    target: +edge.w,
    points: graph.edge(edge).points,
    labelPosition: { x: graph.edge(edge).x, y: graph.edge(edge).y },
  }));
  const { width = 1, height = 1 } = graph.graph();
  return { width, height, boxes: nodes.map((_, index) => graph.node(String(index))), edges };
}

function buildEdgePath([first, ...rest]: Edge["points"]): string {
  const curveSegments = rest.slice(0, -1).map((point, index) => {
    const next = rest[index + 1];
    const end =
      index === rest.length - 2 ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return `Q${point.x},${point.y} ${end.x},${end.y}`;
  });
  return `M${first.x},${first.y} ${curveSegments.join(" ")}`;
}

export interface GraphAnnotations {
  isEvaluated(node: number): boolean;
  activeNode?: number;
  /** The label below `node`. */
  getDerivativeLabel?(node: number): string | null;
  /** The label of an edge, which is displayed once `target` is evaluated. */
  getEdgeLabel?(source: number, target: number): string | null;
  isHighlighted?(source: number, target: number): boolean;
}

export function ComputationGraph({
  nodes,
  label,
  annotations,
}: {
  nodes: Nodes;
  label: string;
  annotations?: GraphAnnotations;
}) {
  const labelWidths =
    annotations &&
    nodes.map(({ inputs }, index) =>
      inputs.map(
        (input) =>
          CHARACTER_WIDTH * Math.max(4, annotations.getEdgeLabel?.(input, index)?.length ?? 0),
      ),
    );
  const shape = JSON.stringify([nodes.map(({ op, inputs }) => [op, inputs]), labelWidths]);
  const layout = useMemo(
    () => (nodes.length > MAX_NODES ? null : computeLayout(nodes, labelWidths)),
    [shape],
  );
  if (!layout) return <p class="callout">{t("graph-too-large", { count: nodes.length })}</p>;
  const names = getNodeNames(nodes);
  const { width, height } = layout;
  const minScale = isPresenting.value ? 1 : 0.75;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region needs keyboard focus
    <div class="graph" tabIndex={0}>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        // The viewBox scales the text, so a size in rem would scale it twice.
        font-size={13}
        role="img"
        aria-label={label}
        style={{
          minWidth: toRem(minScale * width),
          minHeight: toRem(minScale * height),
          maxWidth: toRem(1.3 * width),
        }}
      >
        {layout.edges.map(({ source, target, points, labelPosition }) => {
          return (
            <g
              key={`${source} ${target}`}
              class={annotations?.isHighlighted?.(source, target) ? "edge highlighted" : "edge"}
            >
              <path d={buildEdgePath(points)} />
              {annotations?.isEvaluated(target) && (
                <text {...labelPosition} dy={-5}>
                  {annotations.getEdgeLabel?.(source, target)}
                </text>
              )}
            </g>
          );
        })}
        {nodes.map(({ op, value }, index) => {
          const { x, y, width, height } = layout.boxes[index];
          const isEvaluated = annotations?.isEvaluated(index) ?? true;
          return (
            <g
              key={index}
              class={`node ${op}${index === annotations?.activeNode ? " active" : ""}${isEvaluated ? "" : " unknown"}`}
              transform={`translate(${x} ${y})`}
            >
              <rect
                x={-width / 2}
                y={-height / 2}
                width={width}
                height={height}
                rx={op === "variable" ? 22 : 9}
              />
              <text class="name" y={op === "number" ? 4.5 : -4}>
                {op === "number" || op === "variable"
                  ? names[index]
                  : `${names[index]}: ${OPERATOR_SYMBOLS[op] ?? op}`}
              </text>
              {op !== "number" && (
                <text y={14}>
                  {isEvaluated
                    ? value === null
                      ? t("not-defined")
                      : formatTrimmed(value, 4)
                    : "?"}
                </text>
              )}
              <text class="derivative" y={height / 2 + 16}>
                {annotations?.getDerivativeLabel?.(index)}
              </text>
            </g>
          );
        })}
      </svg>
    </div>
  );
}
