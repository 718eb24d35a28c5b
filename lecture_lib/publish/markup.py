"""Cells and their outputs as HTML. The decks, the book and the PDFs all show these."""

import base64
import html
import re
from collections.abc import Mapping

from nbformat import NotebookNode

from lecture_lib.course.cells import tags
from lecture_lib.course.running import COLOUR_CODE
from lecture_lib.explorers.mechanism.mime import FRAMES
from lecture_lib.publish.furniture import translator
from lecture_lib.publish.prose import code, markdown

SVG = "image/svg+xml"
IMAGES = (SVG, "image/png", "image/jpeg", "image/gif")  # the sharpest first
DIAGRAM_PIXELS = 400  # a picture of this width stands beside its slide's text


def raw_format(cell: NotebookNode) -> str:
    """As in nbconvert, a raw cell that names no format goes into the page."""
    return cell.metadata.get("raw_mimetype") or cell.metadata.get("format") or "text/html"


def is_picture(output: NotebookNode) -> bool:
    return any(kind.startswith("image/") for kind in output.get("data", {}))


def is_flipbook(output: NotebookNode) -> bool:
    return FRAMES in output.get("data", {})


def printed(text: str) -> str:
    return f'<pre class="printed">{html.escape(COLOUR_CODE.sub("", text))}</pre>'


def picture(output: NotebookNode) -> str:
    kind = next(kind for kind in IMAGES if kind in output.data)
    contents = output.data[kind]
    if kind == SVG:
        contents = base64.b64encode(contents.encode()).decode()
    about = output.metadata.get(kind, {})
    alt = html.escape(about.get("alt") or output.data.get("text/plain", ""))
    width = f' style="--width: {float(about["width"]):g}"' if "width" in about else ""
    kinds = "picture diagram" if about.get("width") == DIAGRAM_PIXELS else "picture"
    return f'<img class="{kinds}" src="data:{kind};base64,{contents}" alt="{alt}"{width}>'


def output_html(output: NotebookNode, *, sliders: bool) -> str:
    if output.output_type == "stream":
        return printed(output.text.rstrip())
    if output.output_type == "error":
        return printed(f"{output.ename}: {output.evalue}")
    data = output.data
    if is_flipbook(output) and not sliders:
        caption = html.escape(data["text/plain"])
        return f"<figure>{picture(output)}<figcaption>{caption}</figcaption></figure>"
    if is_flipbook(output):  # Ctrl+P does not wait for frames to load
        return data["text/html"] + f'<div class="on-paper">{picture(output)}</div>'
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return markdown(data["text/markdown"])
    if "text/latex" in data:  # in Markdown, the delimiter \[ takes two backslashes
        return markdown(re.sub(r"(?<!\\)(?=\\[][()])", r"\\", data["text/latex"]))
    return picture(output) if data.keys() & IMAGES else printed(data.get("text/plain", ""))


def cell_html(
    cell: NotebookNode,
    language: str,
    exercises: Mapping[int, str],
    *,
    on_slide: bool,
    sliders: bool,
) -> str:
    """`exercises` has the HTML of the outputs that are exercises, by their place in the cell."""
    _ = translator(language)

    def folded_if(tag: str, title: str, contents: str) -> str:
        if contents and tag in tags(cell):
            return f"<details><summary>{title}</summary>{contents}</details>"
        return contents

    outputs = cell.get("outputs", [])
    if cell.cell_type == "code":
        unseen = not cell.source.strip() or (on_slide and any(map(is_picture, outputs)))
        source = "" if unseen else code(cell.source)
    elif cell.cell_type == "markdown" or raw_format(cell) == "text/markdown":
        source = markdown(cell.source)
    else:
        source = cell.source if raw_format(cell) == "text/html" else code(cell.source, "text")
    results = (exercises.get(i) or output_html(o, sliders=sliders) for i, o in enumerate(outputs))
    shown = "".join(f'<div class="output">{result}</div>' for result in results)
    parts = folded_if("hide-input", _("Show the source"), source)
    parts += folded_if("hide-output", _("Show the output"), shown)
    return folded_if("hide-cell", _("Show the cell"), parts)
