"""The types of an explorer's outputs. They are apart so that naming one imports no widgets."""

WIDGET = "application/vnd.jupyter.widget-view+json"
# {file name: text} of the scripts that hold a built explorer's frames, and where a site keeps them.
FRAMES = "application/vnd.lecture.frames.v1+json"
FRAMES_FOLDER = "_frames"
