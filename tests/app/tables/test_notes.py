"""When parsing changes a row, class or value, a note reports it with an option that reverts it."""

import io
import zipfile

import openpyxl
import pytest

from tests.support.api import parse_success


def post_table(api, content, language="en"):
    content = content.encode() if isinstance(content, str) else content
    headers = {"Accept-Language": language}
    return api.post("/tables", files={"file": ("table", content)}, headers=headers)


def upload_table(api, content, language="en"):
    return parse_success(post_table(api, content, language))


def apply_alternative(api, table, kind):
    (note,) = (note for note in table["notes"] if note["kind"] == kind)
    assert "{" not in note["message"]
    return parse_success(api.patch(f"/tables/{table['id']}", json=note["alternative"]))


def get_column(table, name):
    return next(column for column in table["columns"] if column["name"] == name)


def build_csv(header, row_count, build_row):
    return "\n".join([header, *(build_row(index) for index in range(row_count))]) + "\n"


def serialize_workbook(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def build_workbook(rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def test_short_header_is_aligned_with_the_first_columns(api):
    table = upload_table(
        api, build_csv("height,team", 6, lambda index: f"{150 + 7 * index},{'ab'[index % 2]},0")
    )
    assert get_column(table, "height")["mean"] == 167.5
    assert table["suggested"]["target"] == "team"
    shifted = apply_alternative(api, table, "short-header")
    assert get_column(shifted, "height")["categories"] == ["a", "b"]


def test_index_column_can_be_kept(api):
    table = upload_table(
        api,
        build_csv("height,team", 6, lambda index: f"{index + 1},{150 + index},{'ab'[index % 2]}"),
    )
    assert get_column(table, "height")["mean"] == 152.5
    assert len(apply_alternative(api, table, "index")["columns"]) == 3


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("deck\tsaved\nd\td\n\tclass\ntop\tno\nlow\tyes\n", "Orange"),
        (
            "% note\n@relation r\n@attribute sky {a, b}\n@attribute n real\n@data\na,1\nb,2\n",
            "ARFF",
        ),
    ],
)
def test_unsupported_format_is_rejected_by_name(api, text, name):
    assert name in post_table(api, text).json()["detail"][0]["msg"]


@pytest.mark.parametrize(
    ("name", "encoding", "language"),
    [
        ("T (°C)", "cp1252", "en"),
        ("Höhe", "cp1252", "en"),
        ("温度", "gbk", "en"),
        ("温度", "gbk", "zh"),
        ("癈喆", "gbk", "zh"),
    ],
)
def test_default_encoding_depends_on_the_language(api, name, encoding, language):
    text = build_csv(f"n,{name}", 1000, lambda index: f"{index % 7}.5,{index}")
    table = upload_table(api, text.encode(encoding), language)
    assert table["columns"][1]["name"] == name
    # A later request in the other language must not change the guess.
    other_language = {"Accept-Language": "zh" if language == "en" else "en"}
    reparsed = api.patch(
        f"/tables/{table['id']}", json={"keep_case": True}, headers=other_language
    ).json()
    assert reparsed["columns"][1]["name"] == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("気温", "shift_jis"),
        ("몸무게", "euc_kr"),
        ("體重", "big5"),
        ("Ťuk", "cp1250"),
        ("вес", "cp1251"),
    ],
)
def test_guessed_encoding_is_noted_and_can_be_overridden(api, name, encoding):
    table = upload_table(api, f"n,{name}\n1.5,2\n3.5,4\n".encode(encoding))
    assert [note["kind"] for note in table["notes"]] == ["encoding-guessed"]
    reparsed = parse_success(api.patch(f"/tables/{table['id']}", json={"encoding": encoding}))
    assert (reparsed["columns"][1]["name"], reparsed["notes"]) == (name, [])


def test_unit_suffix_is_stripped_and_noted(api):
    table = upload_table(
        api, build_csv("driven,y", 12, lambda index: f'"{index + 1},500 kms",{index % 2}')
    )
    assert get_column(table, "driven")["mean"] == 7000
    assert "“kms”" in table["notes"][0]["message"]
    assert get_column(apply_alternative(api, table, "unit"), "driven")["kind"] == "category"


@pytest.mark.parametrize(
    "cells",
    [["3G", "4G", "5G"] * 4, [*(f"{index}k" for index in range(1, 12)), "900"]],
    ids=["few", "5k"],
)
def test_ambiguous_suffix_is_not_stripped(api, cells):
    table = upload_table(api, build_csv("a,y", 12, lambda index: f"{cells[index]},{index % 2}"))
    assert get_column(table, "a")["kind"] != "number"


@pytest.mark.parametrize(("codes", "task"), [("1235", "classification"), ("3456", "regression")])
def test_guessed_task_is_noted(api, codes, task):
    table = upload_table(
        api, build_csv("a,type", 24, lambda index: f"{index}.5,{codes[index % 4]}")
    )
    assert get_column(table, "type")["task"] == task
    assert [note["kind"] for note in table["notes"]] == ["task-guessed"]


def test_merged_cells_fill_their_rows(api):
    workbook = build_workbook(
        [["Crops"], ["rain", "mm", "crop"], *([index, 1.5, None] for index in range(6))]
    )
    sheet = workbook.active
    sheet["C3"], sheet["C6"] = "rice", "oat"
    for cells in ("A1:C1", "C3:C5", "C6:C8"):
        sheet.merge_cells(cells)
    table = upload_table(api, serialize_workbook(workbook))
    assert [row[2] for row in table["first_rows"]] == ["rice"] * 3 + ["oat"] * 3
    assert get_column(apply_alternative(api, table, "merged-cells"), "crop")["missing"] == 4


@pytest.mark.parametrize("cached_value", [b"", b"<v>0</v>"])
def test_formulas_without_cached_values_are_noted(api, cached_value):
    workbook = build_workbook(
        [["a", "b", "c"], *([index + 0.5, 2, f"=A{index + 2}*2"] for index in range(3))]
    )
    source, output = zipfile.ZipFile(io.BytesIO(serialize_workbook(workbook))), io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name in source.namelist():
            content = source.read(name)
            archive.writestr(
                name, content.replace(b"<v />", cached_value).replace(b"<v></v>", cached_value)
            )
    table = upload_table(api, output.getvalue())
    assert [(note["kind"], note["rows"]) for note in table["notes"]] == [
        ("uncomputed-formulas", [2, 3, 4])
    ]
    assert get_column(table, "c")["missing"] == 3


def test_na_can_be_kept_as_a_label_and_is_case_sensitive(api):
    table = upload_table(
        api, build_csv("ion,zone", 6, lambda index: ["Na,NA", "K,EU", "Na,AS"][index % 3])
    )
    assert get_column(table, "ion")["categories"] == ["K", "Na"]
    assert get_column(table, "zone")["missing"] == 2
    reparsed = apply_alternative(api, table, "missing-labels")
    assert get_column(reparsed, "zone")["categories"] == ["AS", "EU", "NA"]


@pytest.mark.parametrize("sentinel", [-200, 9999])
def test_sentinel_is_a_number_until_declared_missing(api, sentinel):
    table = upload_table(
        api,
        build_csv(
            "gas,y", 10, lambda index: f"{sentinel if index > 7 else index + 0.5},{index % 2}"
        ),
    )
    assert get_column(table, "gas")["mean"] == pytest.approx((32 + 2 * sentinel) / 10)
    reparsed = apply_alternative(api, table, "sentinel")
    assert (get_column(reparsed, "gas")["mean"], reparsed["notes"]) == (4, [])


def test_repeating_id_is_not_an_input_but_can_be_the_target(api):
    table = upload_table(
        api,
        build_csv("序号,a,class_id", 12, lambda index: f"{index % 4 + 1},{index}.5,{index % 3}"),
    )
    assert table["suggested"] == {"target": "class_id", "inputs": ["a"]}


def test_long_integers_stay_distinct(api):
    table = upload_table(
        api, build_csv("a,label", 9, lambda index: f"{index}.5,910000000000000000{index % 3}")
    )
    assert get_column(table, "label")["distinct"] == 3
    assert get_column(apply_alternative(api, table, "long-integers"), "label")["kind"] == "number"


def test_class_named_average_is_not_a_footer(api):
    table = upload_table(
        api, build_csv("grade,a", 9, lambda index: f"{['Good', 'Average'][index > 3]},{index}.5")
    )
    assert (table["rows"], table["notes"]) == (9, [])


def test_row_with_several_missing_markers_is_kept(api):
    text = build_csv(
        "a,b,c", 20, lambda index: ("unknown,unknown" if index == 5 else f"{index},{index}") + ",x"
    )
    table = upload_table(api, text)
    assert (table["rows"], get_column(table, "a")["missing"]) == (20, 1)


@pytest.mark.parametrize(
    ("prefix", "suffix", "kind"),
    [("", "Total,9\n", "not-data"), ("", "x,1,2\n", "long-rows"), ("Title\n", "", "title")],
)
def test_dropped_row_can_be_kept(api, prefix, suffix, kind):
    table = upload_table(
        api, prefix + build_csv("name,a", 8, lambda index: f"{'xy'[index % 2]},{index}") + suffix
    )
    assert table["rows"] == 8
    reparsed = apply_alternative(api, table, kind)
    assert kind not in [note["kind"] for note in reparsed["notes"]]
    assert reparsed["rows"] == 9 or reparsed["columns"][0]["name"] == "Title"


@pytest.mark.parametrize("row", [0, 70])
def test_backslash_escapes_are_parsed(api, row):
    cells = {row: r'"a \"big\", red"', 1: r"C:\new"}
    table = upload_table(
        api,
        build_csv("name,size,y", 80, lambda index: f"{cells.get(index, 'b')},{index},{index % 2}"),
    )
    assert (table["rows"], table["notes"]) == (80, [])
    assert get_column(table, "name")["categories"] == ['a "big", red', "b", r"C:\new"]


def test_decimal_point_in_a_semicolon_file_is_noted(api):
    table = upload_table(api, "a;b\n107.125;1\n98.500;2\n")
    assert table["first_rows"][0] == [107.125, 1]
    assert apply_alternative(api, table, "decimals")["first_rows"][0] == [107125, 1]


@pytest.mark.parametrize("pattern", ["2024-01-0{}", "{}.1.2024", "{} Jan 2024", "2024年1月{}日"])
def test_repeating_dates_are_not_a_category(api, pattern):
    table = upload_table(
        api,
        build_csv(
            "day,a,y", 9, lambda index: f"{pattern.format(index % 3 + 1)},{index}.5,{index % 2}"
        ),
    )
    assert table["suggested"]["inputs"] == ["a"]
    assert get_column(apply_alternative(api, table, "dates"), "day")["kind"] == "category"


@pytest.mark.parametrize(
    ("first", "others", "kind"),
    [
        ("€3", "${n}", "mixed-units"),
        ("3", "{n}%", "mixed-units"),
        ("3.10", "3.1", "equal-numbers"),
        ('"3,5"', "3.{n}00", "thousands"),
    ],
)
def test_cell_in_another_number_format_is_noted(api, first, others, kind):
    text = build_csv(
        "a,b", 10, lambda index: f"{others.format(n=index) if index else first},{index % 2}"
    )
    table = upload_table(api, text)
    assert get_column(apply_alternative(api, table, kind), "a") != get_column(table, "a")


@pytest.mark.parametrize(
    "footer",
    ["Celkem,45,90", ",45,90", "Mean,4.5,9\nSD,3,6\nMax,9,18", "N Total,5,6\nx,1,1\nTotal,9,9"],
)
def test_footer_totals_and_statistics_are_dropped(api, footer):
    table = upload_table(
        api, build_csv("name,a,b", 10, lambda index: f"n{index},{index},{2 * index}") + footer
    )
    assert table["rows"] == 10 + footer.count("x,1,1")
    assert apply_alternative(api, table, "not-data")["rows"] == 11 + footer.count("\n")


def test_years_are_detected_as_a_header(api):
    table = upload_table(api, build_csv("2019,2020", 10, lambda index: f"{index}.5,{index}"))
    assert (table["rows"], apply_alternative(api, table, "header-guessed")["rows"]) == (10, 11)


def test_invisible_characters_change_no_number_or_class(api):
    table = upload_table(
        api, build_csv("a,b", 10, lambda index: f"\u200e{index},yes" + "\u200b" * (index % 2))
    )
    assert (table["understood"]["encoding"], get_column(table, "a")["mean"]) == ("utf_8", 4.5)
    assert [note["kind"] for note in table["notes"]] == ["respelled"]
