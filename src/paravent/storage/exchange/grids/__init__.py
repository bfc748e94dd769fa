"""The rows of a CSV text or of a workbook, read within the limits of a spreadsheet."""
