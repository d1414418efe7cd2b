"""A small CSV table with every kind of column."""

import numpy as np

from tests.support.api import parse_success

TOWN_PRICE_OFFSETS = {"Köln": 0, "西安": 50, 'it\'s "new"': 120}


def build_sample_csv(row_count=120):
    rng = np.random.default_rng(0)
    lines = ["id,area,town,floor,owner,price,sold"]
    for index in range(row_count):
        area, town = round(rng.uniform(20, 120), 1), list(TOWN_PRICE_OFFSETS)[index % 3]
        price = round(1000 + 10 * area + TOWN_PRICE_OFFSETS[town], 1)
        floor, escaped_town = "NA" if index % 10 == 0 else index % 4, town.replace('"', '""')
        sold = "yes" if area < 70 else "no"
        lines.append(f'{index + 1},{area},"{escaped_town}",{floor},person {index},{price},{sold}')
    return "\n".join(lines)


def upload_table(api, text=None, name="flats.csv"):
    return parse_success(
        api.post("/tables", files={"file": (name, (text or build_sample_csv()).encode())})
    )
