"""Opening a folder of lessons in JupyterLab."""

import os
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import flags as server_flags
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp

from lecture_lib.course.lessons import lesson_paths


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. TCP would hold a small one back for up to 40 ms."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def split_folder(words: list[str]) -> tuple[str | None, list[str]]:
    """Take the folder out of a command line. The 9999 of `--port 9999` is not one."""
    switches = {*LabApp.flags, *server_flags}
    for i, (before, word) in enumerate(zip(["", *words], words, strict=False)):
        is_value = (
            before.startswith("-") and "=" not in before and before.lstrip("-") not in switches
        )
        if not word.startswith("-") and not is_value:
            return word, words[:i] + words[i + 1 :]
    return None, words


def open_lab(folder: Path, options: list[str]) -> None:
    # Otherwise a "python3" kernel left by another installation can win over this one's.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    first = f"--LabApp.default_url=/lab/tree/{lesson_paths()[0].name}"
    present = f"--LabApp.extra_labextensions_path={Path(__file__).with_name('live')}"
    prompt = f"--ServerApp.kernel_websocket_connection_class={__name__}.PromptConnection"
    root = f"--ServerApp.root_dir={folder.resolve()}"
    LabApp.launch_instance([root, first, present, prompt, *options])
