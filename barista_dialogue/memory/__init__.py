"""The SQL store of customers, visits and orders."""
