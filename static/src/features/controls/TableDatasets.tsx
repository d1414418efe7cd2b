/** The bundled data sets, and the button that uploads a table. */
import { Bird, Flower2, Grid3x3, PenLine, Table, Upload, Wine } from "lucide-preact";
import { t } from "../../lib/i18n";
import { patchNetwork, preferProximalL1 } from "../network/commands";
import { catalogue, settings } from "../network/serverState";
import { tableDialogSource } from "../tables/TableDialogHost";

const ICONS = { iris: Flower2, wine: Wine, penguins: Bird, digits: Grid3x3, mnist: PenLine };

export function TableDatasets() {
  const { bundled, table, prepared } = settings.value.data;
  const entry = catalogue.value.bundled.find(({ dataset }) => dataset === bundled?.dataset);
  return (
    <>
      <div class="table-datasets">
        {catalogue.value.bundled.map((datasetEntry) => {
          const { dataset, samples, columns, preset } = datasetEntry;
          const Icon = ICONS[dataset] ?? Table;
          return (
            <button
              key={dataset}
              type="button"
              aria-pressed={datasetEntry === entry}
              onClick={() => patchNetwork({ ...preferProximalL1(preset), data: { dataset } })}
            >
              <Icon size={18} aria-hidden />
              {t(`dataset-${dataset}`)}
              <span class="secondary-text align-end">
                {t("dataset-size", { samples, columns })}
              </span>
            </button>
          );
        })}
        {prepared && !entry && (
          <button
            type="button"
            aria-pressed
            title={t("change-columns")}
            onClick={() => {
              tableDialogSource.value = { table: table?.table };
            }}
          >
            <Table size={18} aria-hidden />
            <span class="truncate">{prepared.table_name || t("own-images")}</span>
          </button>
        )}
      </div>
      <button
        type="button"
        onClick={() => {
          tableDialogSource.value = {};
        }}
      >
        <Upload size={15} aria-hidden />
        {t("upload-table")}
      </button>
    </>
  );
}

/** The target column, the excluded columns and the data set's attribution. */
export function TableDescription() {
  const { bundled, prepared } = settings.value.data;
  const entry = catalogue.value.bundled.find(({ dataset }) => dataset === bundled?.dataset);
  if (!prepared) return null;
  const { target, columns, left_out, rows_without_target } = prepared;
  const excludedColumns = left_out.map(
    ({ column, reason }) => `${column} (${t(`left-out-${reason}`)})`,
  );
  return (
    <div class="secondary-text table-description">
      <p>{t("predicts", { target, columns })}</p>
      {excludedColumns.length > 0 && (
        <p>{t("left-out", { columns: excludedColumns.join(", ") })}</p>
      )}
      {rows_without_target > 0 && <p>{t("without-target", { count: rows_without_target })}</p>}
      {entry && <p>{t("credit", { credit: entry.credit, licence: entry.licence })}</p>}
    </div>
  );
}
