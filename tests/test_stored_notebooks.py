"""What nbval does not check: that the stored lessons are fit to read before anything is run."""

import pkgutil
import re

import nbformat
import pytest

from lecture_lib.course.lessons import lesson_paths, read

pytestmark = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)


def outputs(path):
    return [(cell.id, out) for cell in read(path).cells for out in cell.get("outputs", [])]


def test_a_lesson_is_valid_small_and_free_of_widget_state(path):
    nbformat.validate(read(path))
    assert path.stat().st_size < 1_000_000
    assert "widgets" not in read(path).metadata
    assert "application/vnd.jupyter.widget" not in path.read_text("utf-8")


def test_every_cell_was_run_in_order(path):
    counts = [cell.execution_count for cell in read(path).cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))


def test_no_output_is_a_warning_or_an_error(path):
    # nbval then fails on any new one, because it is not among the stored outputs.
    for cell_id, output in outputs(path):
        assert output.output_type != "error", cell_id
        assert output.get("name") != "stderr", cell_id


def test_no_cell_is_hidden_from_nbval(path):
    assert not re.search(r"nbval[-_]|raises-exception", path.read_text("utf-8"), re.IGNORECASE)


def test_every_picture_has_a_description(path):
    pictures = [(i, out) for i, out in outputs(path) if "image/png" in out.get("data", {})]
    assert pictures
    for cell_id, output in pictures:
        assert len(output.metadata["image/png"]["alt"]) > 30, cell_id


def test_cells_have_chosen_ids_and_slide_types_that_every_deck_shows(path):
    kinds = {}
    for cell in read(path).cells:
        assert not re.fullmatch(r"[0-9a-f-]{8,}", cell.id), "give the cell a meaningful id"
        kinds[cell.id] = cell.metadata.get("slideshow", {}).get("slide_type")
    assert "-" not in kinds.values()
    assert {"slide", "notes"} <= set(kinds.values())
    notes = [cell for cell in read(path).cells if kinds[cell.id] == "notes"]
    assert [cell.id for cell in notes if not cell.source.startswith("<details>")] == []


def test_links_between_lessons_lead_somewhere(path):
    for cell in read(path).cells:
        for target in re.findall(r"\]\(([^)#:]+\.ipynb)", cell.source):
            assert (path.parent / target).exists(), f"{cell.id}: {target}"


def test_every_name_in_the_library_that_a_lesson_points_to_exists(path):
    text = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    for name in re.findall(r"\blecture_lib(?:\.\w+)+", text):
        pkgutil.resolve_name(name)


def test_a_lesson_ends_with_its_tally(path):
    last = [cell for cell in read(path).cells if cell.cell_type == "code"][-1]
    assert last.source.endswith("tally(exercises)")
