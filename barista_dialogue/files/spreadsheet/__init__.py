"""Makes a menu file from a café's spreadsheet: cells, rows, products, then YAML."""
