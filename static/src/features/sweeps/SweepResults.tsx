/** A sweep's best run, and the tabs of its results. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { SegmentedControl } from "../../components/controls";
import { ignoreSecondClick } from "../../lib/events";
import { formatNumber } from "../../lib/format";
import { t } from "../../lib/i18n";
import { buildCellTable, type Cell, describeCell, type Report } from "./cellTable";
import { FitsView } from "./FitsView";
import { form, updateForm } from "./formState";
import { RESULT_TABS } from "./formText";
import { LossView } from "./LossView";
import { SweepGrid } from "./SweepGrid";

interface Props {
  report: Report;
  isResampled: boolean;
  /** The button that repeats the sweep with a validation split, if that is possible. */
  validationButton: ComponentChildren;
  onOpen: (runIndex: number) => void;
}

export function SweepResults(props: Props) {
  const { isResampled, onOpen } = props;
  // While it runs, the runs are at different epochs, and so are not comparable.
  const isRunning = props.report.status === "running";
  const report = isRunning ? { ...props.report, best_run: null, best_cell: null } : props.report;
  const [selectedIndex, setSelectedIndex] = useState<number | null>(null);
  const tabs = RESULT_TABS.filter((name) => name !== "fits" || report.fit_grid);
  const tab = tabs.includes(form.value.tab) ? form.value.tab : "loss";
  const selection = {
    table: buildCellTable(report.cells, form.value.axes[0].setting),
    selectedCell: report.cells[selectedIndex ?? report.best_cell ?? 0],
    bestCell: report.best_cell === null ? undefined : report.cells[report.best_cell],
    onSelect: (cell: Cell) => setSelectedIndex(report.cells.indexOf(cell)),
  };
  return (
    <div class="sweep-results">
      <header>
        <SegmentedControl
          label={t("sweep-results")}
          value={tab}
          options={tabs}
          formatOption={(name) => t(`sweep-tab-${name}`)}
          onChange={(name) => updateForm({ tab: name })}
        />
        {/* Runs on different samples are comparable only on average. */}
        {!isRunning && !(isResampled && report.best_run !== null) && <BestRun {...props} />}
      </header>
      {tab === "runs" && <SweepGrid report={report} onOpen={onOpen} />}
      {tab === "loss" && <LossView {...selection} />}
      {tab === "fits" && report.fit_grid && (
        <FitsView {...selection} grid={report.fit_grid} isResampled={isResampled} />
      )}
    </div>
  );
}

function BestRun({ report, validationButton, onOpen }: Props) {
  const runs = report.cells.flatMap((cell) => cell.runs.map((run) => ({ run, cell })));
  if (report.best_run === null) {
    const hasValidation = runs[0].run.validation_loss !== null;
    return (
      <p class="sweep-best">
        <span>{t(hasValidation ? "sweep-all-diverged" : "sweep-no-validation")}</span>
        {!hasValidation && validationButton}
      </p>
    );
  }
  const { run, cell } = runs[report.best_run];
  return (
    <p class="sweep-best">
      <span>
        {t("sweep-best-run", {
          cell: describeCell(cell),
          seed: String(run.seed),
          loss: formatNumber(run.validation_loss, 3),
        })}
      </span>
      <button type="button" onClick={ignoreSecondClick(() => onOpen(run.number))}>
        {t("sweep-open-best")}
      </button>
    </p>
  );
}
