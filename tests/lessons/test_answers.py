import pytest

from lib.lesson_kit.answers import read_number


@pytest.mark.parametrize(
    ("typed", "unit", "number"),
    [
        (" −1,5 ", "", -1.5),
        (".5", "", 0.5),
        ("3/4", "", 0.75),
        ("75%", "", 0.75),
        ("12 mm", "mm", 12),
        *((typed, "%", 75) for typed in ("75", "75 %", "0.75", "3/4")),
        ("0.5%", "%", 0.5),
        *((typed, "", None) for typed in ("", "nan", "1e999", "1/0", "1.2.3", "two", "=1+1")),
    ],
)
def test_numbers_as_people_type_them(typed, unit, number):
    assert read_number(typed, unit) == number
