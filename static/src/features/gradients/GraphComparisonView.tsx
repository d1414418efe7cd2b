import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { ComputationGraph } from "./ComputationGraph";
import type { Explanation } from "./store";

export function GraphComparisonView({ explanation }: { explanation: Explanation }) {
  const graphs = { static: explanation.static, dynamic: explanation.tape };
  const build = formatTrimmed(explanation.build_microseconds, 2);
  const sections = Object.entries(graphs).map(([kind, { nodes, microseconds }]) => (
    <section key={kind} class="graph-column" id={kind}>
      <p>
        <b>{t(`${kind}-title`, { count: nodes.length })}</b>
        <br />
        {t(`${kind}-times`, { build, run: formatTrimmed(microseconds, 2) })}
      </p>
      <p class="secondary-text">{t(`${kind}-explained`)}</p>
      <ComputationGraph nodes={nodes} label={t(`${kind}-title`, { count: nodes.length })} />
    </section>
  ));
  return <div class="graph-columns">{sections}</div>;
}
