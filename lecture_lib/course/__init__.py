"""A folder of lessons: copying, running and translating it, and opening it in JupyterLab."""
