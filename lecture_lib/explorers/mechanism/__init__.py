"""The one mechanism behind every explorer. Each module imports only those named before it.

A `Scene` holds data and control values, and says how to draw them. A `Painter` turns that into
frames, which a `Pen` writes as SVG. A `Panel` shows frames beside ipywidgets controls, and
`flipbook` puts them in a page that has no kernel. An `Explorer` is a scene that displays itself.
"""
