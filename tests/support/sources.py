"""Small notebooks for the tests of the slides and the book."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook


def marked(cell, slide_type, name, tags=()):
    if tags:
        cell.metadata.tags = list(tags)
    cell.id = name or cell.id
    if slide_type:
        cell.metadata.slideshow = {"slide_type": slide_type}
    return cell


def text(source, slide_type=None, name=None, tags=()):
    return marked(new_markdown_cell(source), slide_type, name, tags)


def code(source, slide_type=None, name=None, tags=()):
    return marked(new_code_cell(source), slide_type, name, tags)


def write(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(new_notebook(cells=list(cells), metadata={"kernelspec": kernel}), path)
