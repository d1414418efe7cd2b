"""Runs sweeps over REST."""

from tests.support.api import Network, parse_success


def run_sweep(network, **body):
    return parse_success(
        network.api.post(f"{network.path}/sweeps", json=body, params={"wait": True})
    )


def get_rejected_field(network, **body):
    response = network.api.post(f"{network.path}/sweeps", json=body)
    assert response.status_code == 422, response.text
    return ".".join(map(str, response.json()["detail"][0]["loc"][1:]))


def list_runs(report):
    return [run for cell in report["cells"] for run in cell["runs"]]


def open_run(api, report, run_number):
    return Network(
        api, parse_success(api.post(f"/sweeps/{report['id']}/runs/{run_number}/network"))["id"]
    )
