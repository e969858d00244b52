"""The tablet and counter pages, and the server behind them."""
