"""Locally weighted lines in one dimension, at a cost that grows with N + queries."""
