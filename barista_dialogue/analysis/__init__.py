"""What a researcher does with bags: replay, labels, tables, the report and redaction."""
