import { Checkbox, Select } from "../../components/controls";
import { t } from "../../lib/i18n";
import { range } from "../../lib/math";
import { getColumnName } from "../network/labels";
import { points, settings } from "../network/serverState";
import { selectedAxes, showsTestPoints } from "../network/viewState";

/** Selects the two plotted columns. Selecting the other axis's column swaps them. */
export function AxisSelector() {
  const { axes, columns } = points.value;
  const { prepared, inputs, test_samples } = settings.value.data;
  const columnIndices = range(0, prepared?.columns ?? inputs);
  const selectColumn = (axis: number, column: number) => {
    const other = axes[1 - axis] === column ? axes[axis] : axes[1 - axis];
    selectedAxes.value = axis ? [other, column] : [column, other];
  };
  return (
    <footer class="axes">
      {["→", "↑"].map((arrow, axis) => (
        <>
          <span aria-hidden>{arrow}</span>
          <Select
            label={t(axis ? "axis-y" : "axis-x")}
            value={axes[axis]}
            options={columnIndices.filter((index) => !columns[index]?.categories.length)}
            formatOption={getColumnName}
            onChange={(column) => selectColumn(axis, column)}
          />
        </>
      ))}
      <Checkbox label={t("split-test")} state={showsTestPoints} hidden={!test_samples} />
    </footer>
  );
}
