"""A sweep: networks that train side by side, with different settings."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glassnet import display
from glassnet.connection import Connection
from glassnet.progress import run_with_progress

RUN_FIELDS = (
    *("seed", "epoch", "diverged", "stopped_early", "train_loss", "validation_loss", "test_loss"),
    *("validation_accuracy", "test_accuracy"),
)
CELL_FIELDS = ("train_loss", "validation_loss", "bias_squared", "variance")


class Fits(NamedTuple):
    """A cell's predictions at `x`. `y` is runs × len(x), without the runs that diverged."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    true_y: NDArray[np.float64] | None


class Sweep[N]:
    """`report` is the last response of `GET /sweeps/{id}`."""

    def __init__(
        self,
        connection: Connection,
        report: dict[str, Any],
        open_network: Callable[[dict[str, Any]], N],
    ) -> None:
        self._connection, self._open_network = connection, open_network
        self.report = report
        self._path = f"/sweeps/{report['id']}"

    @property
    def runs(self) -> list[dict[str, Any]]:
        """Each run's `number`, settings, seed and final metrics."""
        return [
            {"number": run["number"], **cell["settings"]} | {name: run[name] for name in RUN_FIELDS}
            for cell in self.report["cells"]
            for run in cell["runs"]
        ]

    @property
    def cells(self) -> list[dict[str, Any]]:
        """Each combination's settings, mean losses, bias² and variance."""
        return [
            cell["settings"] | {name: cell[name] for name in CELL_FIELDS}
            for cell in self.report["cells"]
        ]

    @property
    def best_run(self) -> dict[str, Any] | None:
        """The item of `runs` with the lowest validation loss; None without a validation split."""
        index: int | None = self.report["best_run"]
        return None if index is None else self.runs[index]

    @property
    def best_cell(self) -> dict[str, Any] | None:
        """The same for `cells`."""
        index: int | None = self.report["best_cell"]
        return None if index is None else self.cells[index]

    def get_fits(self, cell_index: int) -> Fits | None:
        """None unless the data is a regression on one input."""
        grid, runs = self.report["fit_grid"], self.report["cells"][cell_index]["runs"]
        if grid is None:
            return None
        y = np.array([run["fit"] for run in runs if run["fit"]]).reshape(-1, len(grid["x"]))
        return Fits(np.array(grid["x"]), y, np.array(grid["true_y"]) if grid["true_y"] else None)

    def wait(self, progress: bool = True) -> None:
        """Ctrl+C cancels the sweep."""

        def wait_until_stopped() -> None:
            while self.report["status"] == "running":
                self.report = self._connection.request("GET", self._path, wait=True)

        def describe_progress() -> tuple[float, str]:
            return self._connection.request("GET", self._path)["progress"], "sweep"

        run_with_progress(wait_until_stopped, describe_progress if progress else None, self.cancel)

    def cancel(self) -> None:
        self.report = self._connection.request("POST", f"{self._path}/cancel")

    def open_run(self, number: int) -> N:
        """The run as a new network, with its weights and history."""
        return self._open_network(
            self._connection.request("POST", f"{self._path}/runs/{number}/network")
        )

    def __repr__(self) -> str:
        return f"<Sweep of {len(self.runs)} runs: {self.report['status']}>"

    def _repr_html_(self) -> str:
        runs = self.runs
        return display.render_table(
            list(runs[0]) if runs else [], (run.values() for run in runs), self.report["status"]
        )
