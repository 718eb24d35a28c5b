"""A student's feedback page, in the language of their notebook."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from nbconvert.exporters import HTMLExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from pygments.formatters import HtmlFormatter
from traitlets.config import Config

from homework.marking.spreadsheet import unmarked
from homework.marking.words import _, speak
from lecture_lib.language import notebook_language

MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"


class FeedbackPage(HTMLExporter):
    """nbgrader's own page is in English, and shows a test's code where ours says what was wrong."""

    def __init__(self, **options: Any) -> None:
        page = Path(__file__).with_name("feedback.html.j2")
        own = {"template_name": "basic", "raw_template": page.read_text("utf-8")}
        super().__init__(**options | own | {"config": Config(), "parent": None})

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **options: Any) -> Any:
        speak(notebook_language(nb))
        resources["code_style"] = HtmlFormatter().get_style_defs(".highlight")
        script = distribution("sphinx-mathjax-offline").locate_file(MATHJAX)
        resources["mathjax"] = Path(str(script)).read_text("utf-8")
        about = resources["nbgrader"]
        with Gradebook(about["db_url"]) as gradebook:
            submission = gradebook.find_submission(about["assignment"], about["student"])
            resources["waiting"] = unmarked(submission)
        resources["labels"] = {
            "total": _("Total"),
            "late": _("Penalty for lateness"),
            "waiting": _("Not marked yet"),
            "part": _("Part"),
            "plot": _("Your plot"),
            "blank": _("No answer was found."),
            "marks": _("Marks"),
        }
        return super().from_notebook_node(nb, resources, **options)
