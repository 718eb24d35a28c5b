"""Cells and their outputs as HTML. The decks, the book and the PDFs all show these."""

import html
import re

from nbformat import NotebookNode

from lecture_lib.course.running import COLOUR_CODE
from lecture_lib.publish.prose import code, markdown

IMAGES = ("image/png", "image/jpeg", "image/gif")


def slide_type(cell: NotebookNode) -> str | None:
    return cell.metadata.get("slideshow", {}).get("slide_type")


def is_picture(output: NotebookNode) -> bool:
    return any(kind.startswith("image/") for kind in output.get("data", {}))


def is_flipbook(output: NotebookNode) -> bool:
    return is_picture(output) and "lecture-flipbook" in output.data.get("text/html", "")[:100]


def is_folds(output: NotebookNode) -> bool:
    """Whether this is the hints and solution of a blank exercise."""
    return output.get("data", {}).get("text/markdown", "").startswith("<details>")


def printed(text: str) -> str:
    return f'<pre class="printed">{html.escape(COLOUR_CODE.sub("", text))}</pre>'


def picture(output: NotebookNode, kind: str) -> str:
    about = output.metadata.get(kind, {})
    alt = html.escape(about.get("alt") or output.data.get("text/plain", ""))
    width = f' style="--width: {float(about["width"]):g}"' if "width" in about else ""
    return f'<img class="picture" src="data:{kind};base64,{output.data[kind]}" alt="{alt}"{width}>'


def output_html(output: NotebookNode, *, sliders: bool) -> str:
    if output.output_type == "stream":
        # The other stream holds progress bars and warnings, which name the builder's own files.
        return printed(output.text.rstrip()) if output.name == "stdout" else ""
    if output.output_type == "error":
        return printed(f"{output.ename}: {output.evalue}")
    data = output.data
    if is_flipbook(output) and not sliders:
        caption = html.escape(data["text/plain"])
        return f"<figure>{picture(output, IMAGES[0])}<figcaption>{caption}</figcaption></figure>"
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return markdown(data["text/markdown"])
    if "text/latex" in data:  # in Markdown, the delimiter \[ takes two backslashes
        return markdown(re.sub(r"(?<!\\)(?=\\[][()])", r"\\", data["text/latex"]))
    for kind in IMAGES:
        if kind in data:
            return picture(output, kind)
    return data.get("image/svg+xml") or printed(data.get("text/plain", ""))


def cell_html(cell: NotebookNode, *, on_slide: bool = False, sliders: bool = True) -> str:
    if cell.cell_type == "markdown":
        return markdown(cell.source)
    if cell.cell_type != "code" or not cell.source.strip():
        return ""
    outputs = [out for out in cell.outputs if not (on_slide and is_folds(out))]
    source = "" if on_slide and any(map(is_picture, outputs)) else code(cell.source)
    return source + "".join(
        f'<div class="output">{output_html(out, sliders=sliders)}</div>' for out in outputs
    )
