"""The playground's reading of a user's spreadsheet."""

import pandas as pd
import pytest

from course_lib import read_table
from course_lib.errors import UserError

EXPECTED = pd.DataFrame(
    {"mass": [1.5, 2000.25, None], "legs": [4.0, -2.0, 6.0], "kind": ["ant", "bee", "ant"]}
)


@pytest.mark.parametrize(
    "text",
    [
        "mass,legs,kind\n1.5,4,ant\n2000.25,-2,bee\n,6,ant",
        "\ufeffField notes;;\r\n\r\nmass;legs;kind;\r\n1,5;4;ant;\r\n;;;\r\n2.000,25;−2;bee;\r\nn/a;6;ANT;\r\nTotal;8;;\r\n",
        'mass, legs, kind\n$1.50, 4 , ant\n"$2,000.25",(2),bee\n?,6,ant\n\nMeasured in May\n',
        "mass\tlegs\tkind\n１．５\t4\tant\n2 000.25\t-2\tbee\nNA\t6\tant\n",
    ],
)
def test_as_people_save_it(tmp_path, text):
    (tmp_path / "t.csv").write_bytes(text.encode())
    pd.testing.assert_frame_equal(read_table(tmp_path / "t.csv"), EXPECTED)


def test_workbook(tmp_path):
    EXPECTED.to_excel(tmp_path / "t.xlsx", index=False, startrow=2, startcol=1)
    pd.testing.assert_frame_equal(read_table(tmp_path / "t.xlsx"), EXPECTED)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a;b\n1,234;x\n5;y", "column 'a', row 2: '1,234' could have"),
        ("a,b\n1,2\n1,5,2\n3,4", "row 3 has more cells"),
        ("a,b\n", "two rows"),
    ],
)
def test_unusable(tmp_path, text, words):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(UserError, match=words):
        read_table(tmp_path / "t.csv")
