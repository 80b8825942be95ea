"""Reads a PDF as a person would get it: its words, and its pages as pictures."""

import re
import unicodedata

import pypdfium2
import zxingcpp


def pages(pdf):
    # PDFium has its own mark for a hyphen that ends a line.
    return [page.get_textpage().get_text_range().replace("\ufffe", "-") for page in pypdfium2.PdfDocument(pdf)]


def squeezed(text):
    """Without the spaces and line breaks that typesetting chooses, and with a formula's letters made plain."""
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


def words(pdf):
    return squeezed("".join(pages(pdf)))


def pictures(pdf, dots_per_inch=150):
    """In grey, like a photocopy."""
    for page in pypdfium2.PdfDocument(pdf):
        yield page.render(dots_per_inch / 72, grayscale=True).to_numpy().squeeze().copy()


def qr_codes(pdf):
    return [
        code.text
        for picture in pictures(pdf)
        for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode)
    ]
