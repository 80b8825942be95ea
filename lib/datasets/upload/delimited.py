"""Delimited text to a grid."""

import csv
import io
import re
from collections.abc import Iterator
from typing import TextIO

import chardet
import clevercsv

from lib.datasets.upload import limits
from lib.datasets.upload.errors import UploadError
from lib.datasets.upload.grid import Grid, NumberedRow, build_grid

# A table has too few accented letters to tell code pages apart: with more allowed, año is read as ańo.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
DELIMITERS = ",;\t| "
SAMPLE_CHARACTERS = 8_000
CODE_FENCE = re.compile(r"```\w*\s*")
NOT_TEXT = "This file is not readable text. Save it from your spreadsheet as “CSV UTF-8” or .xlsx."


def detect_encoding(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise UploadError(NOT_TEXT)
    return encoding


def read_delimited(data: bytes, encoding: str) -> Grid:
    text = io.TextIOWrapper(io.BytesIO(data), encoding)
    try:
        sample = text.read(SAMPLE_CHARACTERS)
        if "\0" in sample:
            raise UploadError(NOT_TEXT)
        dialect = clevercsv.Detector().detect(sample, delimiters=DELIMITERS) if sample.strip() else None
        delimiter = dialect.delimiter if dialect and dialect.delimiter else None
        text.seek(0)
        # A single column is read as tab-separated, which keeps its commas inside the cells.
        return build_grid(_rows(text, delimiter or "\t"), delimiter=delimiter, encoding=encoding)
    except UnicodeError as error:
        raise UploadError(NOT_TEXT) from error


def _rows(text: TextIO, delimiter: str) -> Iterator[NumberedRow]:
    # Without strict, a quote that never closes would swallow the rows below it.
    reader = csv.reader(_lines(text, delimiter), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            yield number, row
            number = reader.line_num + 1
    except csv.Error as error:
        raise UploadError(
            f'Line {number:,} has a quotation mark (") that does not close at the end of its cell, or an extremely '
            "long cell. Correct that line, or save the file again from a spreadsheet."
        ) from error


def _lines(text: TextIO, delimiter: str) -> Iterator[str]:
    spaces_after_quote = re.compile(f'" +(?=[{delimiter}]|$)')
    for number, line in enumerate(iter(lambda: text.readline(limits.MAX_LINE_CHARACTERS), ""), start=1):
        if number > limits.MAX_LINES:
            raise UploadError(f"The file has more than {limits.MAX_LINES:,} lines. Delete the empty ones.")
        if len(line) == limits.MAX_LINE_CHARACTERS:
            raise UploadError(f"Line {number:,} is too long to be a row of a table. Put each row on its own line.")
        if "\0" in line:
            raise UploadError(NOT_TEXT)
        if CODE_FENCE.fullmatch(line):
            yield "\n"
        elif delimiter == " ":
            yield line.strip() + "\n"
        else:
            yield spaces_after_quote.sub('"', line) if '" ' in line else line
