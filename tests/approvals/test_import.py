"""`ecluse directory import`, and the files that it reads."""

import json

import pytest
from openpyxl import Workbook

from ecluse import Invalid
from ecluse.approvals.directory.hr_export import HrExport
from tests.approvals.company import refused

CLEAN = """\
id,name,manager,department,roles,active
007,"Bond, Jamés",0042,ops,"BOARD, HR_MANAGER",yes
0042,M,,ops,,no
"""
USERS = {
    "007": {
        "id": "007",
        "name": "Bond, Jamés",
        "manager": "0042",
        "department": "ops",
        "roles": ["BOARD", "HR_MANAGER"],
        "active": True,
    },
    "0042": {
        "id": "0042",
        "name": "M",
        "manager": None,
        "department": "ops",
        "roles": [],
        "active": False,
    },
}


def read(tmp_path, text, encoding="utf-8", **columns):
    path = tmp_path / "people.csv"
    path.write_bytes(text.encode(encoding))
    return HrExport(path, "utf-8", columns)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("é", "e\u0301"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Staff list\n\n" + CLEAN + ",,,,,\n",
        "sep=;\nEmployee ID;Full Name;Reports To;Dept;Roles;Status;Salary\n"
        '="007"; Bond, Jamés ;0042;ops;BOARD|HR_MANAGER;Active;1\n0042;M;;ops;;Terminated;2\n',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text):
    assert read(tmp_path, text).users == USERS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0042,M", ",M", "row 3, column 'id': the id is empty"),
        ("0042,M", "007,M", "row 3, column 'id': '007' is also on row 2"),
        (",no", ",maybe", "row 3, column 'active': 'maybe' is unclear"),
        (",0042,", ",42,", "row 2, column 'manager': .*keep their zeros"),
        (",,ops", ",,OPS", "row 3, column 'department': 'OPS' is also written 'ops'"),
        (",0042,", ",#N/A,", "row 2, column 'manager': the spreadsheet lost"),
        ("007,", "1.23E+11,", "row 2, column 'id': the spreadsheet lost"),
        ('"Bond, Jamés"', "Bond, Jamés", "row 2: it has more cells"),
        (",M,", ',"M,', "row 3: .*quotation marks"),
        (",no\n", ",no\nTotal,2\n", "row 4: 'Total' looks like"),
        (",no\n", ",no\nTotal Finance,2\n", "row 4: 'Total Finance' looks like"),
        ("id,name", "code,name", "--column"),
    ],
)
def test_an_error_names_the_row_and_the_column(tmp_path, old, new, message):
    with refused(Invalid, saying=message):
        read(tmp_path, CLEAN.replace(old, new))


def test_a_name_that_begins_like_a_total_is_kept(tmp_path):
    export = read(tmp_path, "department,id\nTotal Rewards,7\n")
    assert export.users["7"]["department"] == "Total Rewards"


def test_another_encoding_or_heading_is_named_by_an_option(tmp_path):
    with refused(Invalid, saying="--encoding"):
        read(tmp_path, CLEAN, "cp1252")
    assert read(tmp_path, CLEAN.replace("id,name", "code,name"), code="id").users == USERS


def test_a_workbook_keeps_zeros_and_may_have_a_sheet_of_departments(tmp_path):
    book = Workbook()
    for row in (["Staff"], ["ID", "Manager", "Department"], [7, 42, "ops"], [42.0, None, None]):
        book.active.append(row)
    for cell in ("A3", "B3", "A4"):
        book.active[cell].number_format = "0000"
    book.active.merge_cells("C3:C4")
    units = book.create_sheet("Units")
    for row in (["Department", "Name", "Head"], ["ops", "Operations", "0042"]):
        units.append(row)
    book.save(path := tmp_path / "people.xlsx")
    export = HrExport(path, "utf-8", {})
    assert [[*user.values()] for user in export.users.values()] == [
        ["0007", "0042", "ops"],
        ["0042", None, "ops"],
    ]
    assert export.departments == {"ops": {"id": "ops", "name": "Operations", "head": "0042"}}
    book.active["B3"] = "=A4"
    book.save(path)
    with refused(Invalid, saying="sheet 'Sheet', row 3, column 'Manager'"):
        HrExport(path, "utf-8", {})


def test_the_command_imports_all_or_none_and_keeps_what_the_file_leaves_out(company, tmp_path):
    def run(text, *options):
        (path := tmp_path / "people.csv").write_text(text)
        return company.site.run("directory", "import", path, "--tenant", company.tenant, *options)

    good, before = "id,email\n007,j@example.com\nhana,h@example.com\n", company.directory.users()
    failed = run(good + "x,not an address\n")
    assert (failed.returncode, "row 4, column 'email'" in failed.stderr) == (1, True)
    report = json.loads(run(good, "--dry-run", "--json").stdout)
    assert report["users"] == {"created": 1, "updated": 1, "unchanged": 0}
    assert company.directory.users() == before
    assert run(good).returncode == 0
    hana = company.directory.user("hana")
    assert (hana.email, hana.roles) == ("h@example.com", ["HR_MANAGER"])
    assert company.directory.user("007").active
