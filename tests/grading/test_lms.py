"""Downloads in, sheets out."""

import io
import zipfile

import pytest

from tests.grading.conftest import read_csv
from tests.grading.notebooks import LESSON, Notebook
from tests.grading.test_repairs import HALF_RIGHT

ROSTER = "Student ID;Last name;First name;Username\n007;Synthetic;Twin;tw_1\n008;Synthetic;Twin;tw_2\n009;合成;学生;xs\n010;Synthetic;Absent;abs\n"
FIRST, SECOND = Notebook("007", **HALF_RIGHT).content, Notebook("007").content
TWIN, THIRD = Notebook("008", **HALF_RIGHT).content, Notebook("009", advice="Some words.").content


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


DOWNLOADS = {
    "canvas": {
        "synthetictwin_11_999_03_entropy.ipynb": FIRST,
        "synthetictwin_LATE_11_1002_03_entropy-1.ipynb": SECOND,
        "synthetictwin_11_1003_notes.pdf": b"%PDF",
        "synthetictwin_12_1000_work.zip": zipped({"my-work/03_entropy.ipynb": TWIN}),
        "合成学生_13_1001_03_entropy.ipynb": THIRD,
        "syntheticstray_14_1004_x.ipynb": Notebook("555").content,
    },
    "moodle": {
        "Twin Synthetic_11_assignsubmission_file_/03_entropy.ipynb": SECOND,
        "Twin Synthetic_12_assignsubmission_file/my_work.ipynb": TWIN,
        "学生 合成_13_assignsubmission_file_03_entropy.ipynb": THIRD,
        "Stray Synthetic_14_assignsubmission_file_/x.ipynb": Notebook("555").content,
    },
    "blackboard": {
        "03_entropy_tw_1_attempt_2027-06-01-16-00-00_a.ipynb": FIRST,
        "03_entropy_tw_1_attempt_2027-06-02-17-01-00_a.ipynb": SECOND,
        "03_entropy_tw_1_attempt_2027-06-02-17-01-00.txt": b"receipt",
        "03_entropy_tw_2_attempt_2027-06-03-09-00-00_b.ipynb": TWIN,
        "03_entropy_xs_attempt_2027-06-01-16-59-59_c.ipynb": THIRD,
        "03_entropy_stray_attempt_2027-06-01-09-00-00_x.ipynb": Notebook("555").content,
    },
    "brightspace": {
        "11-80551 - Twin Synthetic - Jun 1, 2027 400 PM - a.ipynb": FIRST,
        "11-80551 - Twin Synthetic - Jun 2, 2027 501 PM - a.ipynb": SECOND,
        "12-80551 - Twin Synthetic - Jun 3, 2027 1205 AM/b.ipynb": TWIN,
        "13-80551 - 学生 合成 - Jun 1, 2027 1205 PM - c - final.ipynb": THIRD,
        "14-80551 - Stray Synthetic - Jun 1, 2027 900 AM - x.ipynb": Notebook("555").content,
        "index.html": b"<html>",
    },
}
# Each sheet before and after. The third student's written answer is unmarked, so their cell keeps its value.
SHEETS = {
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5),03 Entropy (77)\r\n    Points Possible,,,,,3,32.00\r\n"
        '"Synthetic, Twin",12,008,tw_2,A,1,{1}\r\n"Synthetic, Twin",11,007,tw_1,A,2,{0}\r\n"合成, 学生",13,009,xs,A,3,EX\r\n',
        ["28", "18"],
    ),
    "moodle": (
        "\ufeffID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\r\n"
        "Teilnehmer/in11;Twin Synthetic;ok;{0};8,00;-\r\nTeilnehmer/in12;Twin Synthetic;ok;{1};8,00;-\r\nTeilnehmer/in13;学生 合成;ok;;8,00;-\r\n",
        ["7", "4,5"],
    ),
    # 007 is a day and a minute late, which costs 2 × 10% of 16. 008 has an extension.
    "brightspace": (
        "OrgDefinedId,Username,Entropy Points Grade <Numeric MaxPoints:16>,End-of-Line Indicator\r\n#007,#tw_1,{0},#\r\n#008,#tw_2,{1},#\r\n#009,#xs,,#\r\n",
        ["10.8", "9"],
    ),
}


@pytest.mark.parametrize("lms", DOWNLOADS)
def test_from_download_to_upload(instructor, lms):
    home = instructor.root.parent
    (home / "roster.csv").write_text(ROSTER, encoding="utf-8")
    (home / "download.zip").write_bytes(zipped(DOWNLOADS[lms]))
    instructor.run("roster", "roster.csv")
    instructor.edit("class.toml", "# time_zone", "time_zone")
    instructor.edit("class.toml", '# 03_entropy = "2027-02-01 17:00"', 'entropy = "2027-06-01 17:00"')
    instructor.edit("class.toml", '# "0012345" = "2027-02-04 17:00"', '"008" = 2027-06-03')
    instructor.edit("class.toml", "percent_per_day = 0", "percent_per_day = 10")

    rows = instructor.grade(path=home / "download.zip")
    stray = next(student for student in rows if "stray" in student.lower())
    assert {student: (row["score"], row["status"]) for student, row in rows.items()} == {
        "007": ("14", "ok"),
        "008": ("9", "ok"),
        "009": ("14", "ok"),
        stray: ("14", "review"),
    }
    assert "010 Absent Synthetic" in instructor.said and "belong to nobody" in instructor.said
    timed = lms in ("blackboard", "brightspace")
    assert ("no hand-in time is known" in instructor.said) != timed
    if timed:
        stamp = instructor.root / "submitted" / "007" / LESSON / "timestamp.txt"
        assert stamp.read_text().startswith("2027-06-02 16:01:00")  # London is on summer time

    instructor.run("export", "--feedback", "pages.zip")
    exported = {row["student"]: row[LESSON] for row in read_csv(home / "marks.csv")}
    assert exported == {"007": "10.8" if timed else "14", "008": "9", "009": "", "010": "", stray: ""}
    assert len(zipfile.ZipFile(home / "pages.zip").namelist()) == 4
    if lms in SHEETS:
        sheet, marks = SHEETS[lms]
        (home / "sheet.csv").write_bytes(sheet.format("", "").encode())
        instructor.run("export", "--sheet", "sheet.csv", "--out", "upload.csv")
        assert (home / "upload.csv").read_bytes().decode() == sheet.format(*marks)


def test_no_roster_is_needed_and_a_review_can_be_settled(instructor):
    home = instructor.root.parent
    files = {"synthetictwin_11_5_a.ipynb": Notebook("").content, "synthetictwin_12_6_a.ipynb": b"%PDF"}
    (home / "download.zip").write_bytes(zipped(files))
    instructor.grade(path=home / "download.zip")
    sheet = SHEETS["canvas"][0]
    (home / "sheet.csv").write_text(sheet.format("", ""), encoding="utf-8")
    assert "--score" in instructor.run("settle", "03", "synthetictwin_12", fails=True)
    instructor.run("settle", "03", "synthetictwin_12", "--score", "5")
    instructor.run("settle", "03", "synthetictwin_11")
    instructor.run("export", "--sheet", "sheet.csv", "--out", "upload.csv")
    assert (home / "upload.csv").read_bytes().decode() == sheet.format(28, 10)

    (home / "sheet.csv").write_text(sheet.replace("03 Entropy", "Homework"), encoding="utf-8")
    assert "sheet.csv, row 1" in instructor.run(
        "export", "--sheet", "sheet.csv", "--out", "upload.csv", fails=True
    )
    (home / "older.zip").write_bytes(zipped({"synthetictwin_11_4_a.ipynb": FIRST}))
    assert instructor.grade(path=home / "older.zip")["synthetictwin_11"]["score"] == "14"


def test_grading_the_wrong_download_can_be_undone(instructor):
    home = instructor.root.parent
    (home / "right.zip").write_bytes(zipped({"synthetictwin_11_5_a.ipynb": THIRD}))
    (home / "wrong.zip").write_bytes(
        zipped({"synthetictwin_11_9_a.ipynb": THIRD.replace(b"03_entropy", b"04_id3")})
    )
    instructor.grade(path=home / "right.zip")
    instructor.mark_by_hand("synthetictwin_11", 2)
    assert instructor.grade(path=home / "wrong.zip")["synthetictwin_11"]["score"] == ""
    assert instructor.grade(path=home / "right.zip")["synthetictwin_11"]["score"] == "16"
