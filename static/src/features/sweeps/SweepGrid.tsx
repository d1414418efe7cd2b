/** One cell per combination: a thumbnail per seed, above their loss band. */
import { Canvas } from "../../components/Canvas";
import { drawThumbnail } from "../../components/thumbnail";
import { ignoreSecondClick } from "../../lib/events";
import { formatNumber, formatPercent, formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { type Cell, describeCell, type Report } from "./cellTable";

type Run = Cell["runs"][number];

/** With more values than this in the second setting, the cells wrap instead of forming a table. */
const MAX_COLUMN_COUNT = 5;

function formatScore(run: Run): string {
  if (run.diverged) return t("run-diverged");
  const accuracy = run.validation_accuracy ?? run.train_accuracy;
  return accuracy === null
    ? formatNumber(run.validation_loss ?? run.train_loss, 2)
    : formatPercent(accuracy);
}

function describeRun(run: Run, isBest: boolean): string {
  const details = [
    t("open-seed", { seed: String(run.seed) }),
    isBest && t("sweep-is-best"),
    run.stopped_early && t("sweep-stopped-early", { epoch: run.epoch }),
  ];
  return details.filter(Boolean).join(" · ");
}

export function SweepGrid({
  report,
  onOpen,
}: {
  report: Report;
  onOpen: (runIndex: number) => void;
}) {
  const { cells } = report;
  const names = Object.keys(cells[0].settings);
  const valueCount = new Set(cells.map(({ settings }) => JSON.stringify(settings[names[1]]))).size;
  const isTable = names.length > 1 && valueCount <= MAX_COLUMN_COUNT && cells[0].runs.length <= 4;
  // All cells share one scale; a diverging run is clipped at the top.
  const initialLosses = cells.map(({ band }) => band.median[0]).sort((a, b) => a - b);
  const maxLoss = 1.25 * initialLosses[cells.length >> 1] || 1;
  return (
    <>
      <ul class="sweep-grid" style={{ "--column-count": isTable ? valueCount : "auto-fill" }}>
        {cells.map((cell, index) => (
          <li key={index} class={index === report.best_cell ? "best" : undefined}>
            <b class="truncate" title={describeCell(cell)}>
              {describeCell(cell)}
            </b>
            <div class="seeds">
              {cell.runs.map((run) => {
                const [thumbnail, isBest] = [run.sketch, run.number === report.best_run];
                return (
                  <button
                    key={run.number}
                    type="button"
                    class={isBest ? "borderless best" : "borderless"}
                    title={describeRun(run, isBest)}
                    onClick={ignoreSecondClick(() => onOpen(run.number))}
                  >
                    {thumbnail && (
                      <Canvas
                        aria-hidden
                        draw={(context, size) =>
                          drawThumbnail(
                            context,
                            size,
                            thumbnail,
                            report.training_points[run.data_index],
                          )
                        }
                      />
                    )}
                    {formatScore(run)}
                  </button>
                );
              })}
            </div>
            <LossBand band={cell.band} epochs={report.epochs} maxLoss={maxLoss} />
          </li>
        ))}
      </ul>
      <p class="secondary-text">
        {t(cells[0].runs[0].validation_loss === null ? "sweep-legend-train" : "sweep-legend", {
          top: formatTrimmed(maxLoss, 2),
          epochs: report.epochs,
        })}{" "}
        {report.best_cell !== null && t("sweep-best-outline")}
      </p>
    </>
  );
}

function LossBand({
  band,
  epochs,
  maxLoss,
}: {
  band: Cell["band"];
  epochs: number;
  maxLoss: number;
}) {
  const buildPolyline = (losses: number[]) =>
    losses.map(
      (loss, index) =>
        `${(100 * band.epochs[index]) / epochs},${100 - 100 * Math.min(loss / maxLoss, 1.1)}`,
    );
  return (
    <svg
      viewBox="0 0 100 102"
      preserveAspectRatio="none"
      role="img"
      aria-label={t("median-loss", { loss: formatNumber(band.median.at(-1), 3) })}
    >
      <polygon
        points={[...buildPolyline(band.low), ...buildPolyline(band.high).reverse()].join(" ")}
      />
      <polyline points={buildPolyline(band.median).join(" ")} />
    </svg>
  );
}
