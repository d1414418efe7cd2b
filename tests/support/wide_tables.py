"""CSV tables whose targets need much space: long class names, and prices in the millions."""

import numpy as np


def list_class_names(class_count):
    """English and Chinese names that differ only at their ends."""
    stems = "Rhododendron subspecies", "云南高山常绿杜鹃亚种"
    return [f"{stems[index % 2]} {index:02}" for index in range(class_count)]


def build_class_csv(class_count):
    rng, names = np.random.default_rng(0), list_class_names(class_count)
    lines = ["length,width,height,species"]
    for index in list(range(class_count)) * 15:
        length, width, height = rng.normal([index % 4, index // 4, index % 3], 0.3).round(2)
        lines.append(f"{length},{width},{height},{names[index]}")
    return "\n".join(lines)


def build_price_csv():
    rng = np.random.default_rng(0)
    lines = ["area,rooms,land value,price"]
    for area, rooms, land_value in rng.uniform([60, 1, 2e5], [200, 6, 9e5], (100, 3)).round():
        lines.append(f"{area},{rooms},{land_value},{1_000_000 + 9_000 * area + land_value}")
    return "\n".join(lines)
