"""Workbooks as a program saves them."""

import io

import openpyxl


def workbook(*sheets, hidden=(), titles=()):
    """The first worksheet is an empty one, as people leave it. Those given are "Sheet1", "Sheet2" and so on."""
    book = openpyxl.Workbook()
    for at, rows in enumerate(sheets):
        sheet = book.create_sheet(titles[at] if titles else None)
        sheet.sheet_state = "hidden" if at in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
