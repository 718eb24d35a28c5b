"""What an author has marked on a cell."""

from nbformat import NotebookNode


def slide_type(cell: NotebookNode) -> str | None:
    return cell.metadata.get("slideshow", {}).get("slide_type")


def is_note(cell: NotebookNode) -> bool:
    return slide_type(cell) == "notes"


def tags(cell: NotebookNode) -> set[str]:
    """Jupyter Book reads remove_cell as remove-cell."""
    return {tag.replace("_", "-") for tag in cell.metadata.get("tags", [])}


def add_tag(cell: NotebookNode, tag: str) -> None:
    cell.metadata.tags = sorted({*cell.metadata.get("tags", []), tag})
