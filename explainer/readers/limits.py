"""How much input is accepted. Each limit is far above real use; docs/input.md lists them."""

MEGABYTE = 1_000_000

LINE_LENGTH = 1_000_000
DOCUMENT_LENGTH = 20 * MEGABYTE
"""Of XML and JSON, which are held whole."""
NESTING = 50
WORKBOOK_BYTES = 50 * MEGABYTE
"""Packed or unpacked."""
WORKBOOK_CELLS = 2_000_000
"""Counting the empty cells and rows that lie before a filled one."""
PROGRESS_LINES = 10_000
"""Saved moves after one puzzle."""
