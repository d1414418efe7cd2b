"""Uploading tables of growing size, building a network from each, and exporting it."""

import io
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import openpyxl
import psutil

from tests.support.api import parse_success
from tests.support.processes import ServerProcess

SETTLE_SECONDS = 5  # The workers load Numba soon after they start.


def create_csv(row_count, column_count, has_decimal_commas=False):
    rng = np.random.default_rng(row_count)
    cells = np.char.mod("%.5f", rng.normal(50, 20, (row_count, column_count))).astype(object)
    cells[:, -1] = rng.choice(["red", "green", "blue"], row_count)
    cells[rng.random(row_count) < 0.02, 0] = "NA"
    lines = [[f"c{index}" for index in range(column_count)], *cells.tolist()]
    text = "\n".join(map(",".join, lines))
    return (text.replace(",", ";").replace(".", ",") if has_decimal_commas else text).encode()


def create_xlsx(row_count, column_count):
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in np.random.default_rng(0).normal(50, 20, (row_count, column_count)).round(5).tolist():
        sheet.append(row)
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def measure_peak_memory(server, action):
    """The result of `action`, its duration in seconds, and the processes' peak PSS in MB."""
    is_done, peak_bytes = False, 0

    def sample_memory():
        nonlocal peak_bytes
        while not is_done:
            with suppress(psutil.NoSuchProcess):  # loky replaces a worker that has grown.
                processes = [psutil.Process(server.process.pid), *server.list_children()]
                total_bytes = sum(process.memory_full_info().pss for process in processes)
                peak_bytes = max(peak_bytes, total_bytes)
            time.sleep(0.05)

    (sampler_thread := threading.Thread(target=sample_memory)).start()
    start_time = time.perf_counter()
    result, seconds, is_done = action(), time.perf_counter() - start_time, True
    sampler_thread.join()
    return result, seconds, peak_bytes / 1e6


def time_call(call, *args, **options):
    start_time = time.perf_counter()
    return call(*args, **options), time.perf_counter() - start_time


def measure(_):
    """Each table gets a new server, so that earlier tables do not affect its peak memory."""
    for name, content in {
        "100,000 × 20": create_csv(100_000, 20),
        "1,000 × 20": create_csv(1_000, 20),
        "10,000 × 20": create_csv(10_000, 20),
        "100,000 × 20, decimal commas": create_csv(100_000, 20, has_decimal_commas=True),
        "200,000 × 18": create_csv(200_000, 18),
        "3,000 × 1,000": create_csv(3_000, 1_000),
        "50,000 × 20, XLSX": create_xlsx(50_000, 20),
    }.items():
        with (
            tempfile.TemporaryDirectory() as directory,
            ServerProcess(Path(directory), workers=2) as server,
        ):
            time.sleep(SETTLE_SECONDS)
            measure_table(server, name, content)


def measure_table(server, name, content):
    api = server.api
    files = {"file": ("table", content)}
    response, upload_seconds, peak_megabytes = measure_peak_memory(
        server, lambda: api.post("/tables", files=files)
    )
    network, build_seconds = time_call(api.create, data={"table": parse_success(response)["id"]})
    export, export_seconds = time_call(api.get, f"{network.path}/export")
    headers = {"Content-Type": "application/json"}
    import_response, import_seconds = time_call(
        api.post, "/networks", content=export.content, headers=headers
    )
    parse_success(import_response)
    print(
        f"{name} ({len(content) / 1e6:.1f} MB): read in {upload_seconds:.2f} s, "
        f"peak {peak_megabytes:.0f} MB; network {build_seconds:.2f} s, "
        f"export {export_seconds:.2f} s, import {import_seconds:.2f} s"
    )
