"""Files that people bring and that hold no table which can be read here. Each is known by how it begins."""

import re

from lib.your_data.limits import Refusal

COPY = "Open it, copy the table's cells, and paste them here."
OTHER_KINDS = {
    rb"(?i)\s*<(!doctype html|html|head|body|table|meta|style|div|!--)": f"a web page (HTML). {COPY}",
    rb"\s*<\?xml": "an XML file. Open it in a spreadsheet, and save it as .xlsx or CSV.",
    rb'\s*(\[\s*)?(\{\s*"[^"\n]*"\s*:|\[\s*\[)': "a JSON file. Export the data as CSV, with one row for each case.",
    rb"\$FL[23]": "an SPSS file. In SPSS, choose File, Export, CSV Data.",
    rb"<stata_dta>|[\x6e-\x73][\x01\x02]\x01": "a Stata file. In Stata, run: export delimited using table.csv",
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": "a SAS file. In SAS, export the data as CSV.",
    rb"PAR1[\0-\x1f]": "a Parquet file. Export the data as CSV.",
    rb"\x1f\x8b": "a compressed file, or one of R's own. Unpack it, or in R use write.csv().",
    rb"%PDF-": f"a PDF. {COPY}",
}


def refuse_other_kinds(content: bytes) -> None:
    start = content[:1000].removeprefix(b"\xef\xbb\xbf")
    for beginning, kind in OTHER_KINDS.items():
        if re.match(beginning, start):
            raise Refusal(f"It is {kind}")
