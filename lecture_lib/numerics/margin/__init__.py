"""Solvers for the support vector machine. Read problem.py first, then solve.py."""
