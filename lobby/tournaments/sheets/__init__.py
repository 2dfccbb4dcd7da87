"""Results sheets and lists of entries, as CSV and XLSX. Needs no Django."""
