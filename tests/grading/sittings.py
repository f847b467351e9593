"""A student at a real kernel, whose notebook gets the run numbers and outputs that Jupyter saves."""

import contextlib
import json
import os
from dataclasses import dataclass, field

from jupyter_client.manager import start_new_kernel
from nbformat.v4 import output_from_msg

OUTPUTS = ("stream", "display_data", "execute_result", "error")
FORGET_ALL = "get_ipython().reset(new_session=True)"
RESTART = "restart"


@dataclass
class Sitting:
    cells: list  # their code, from the top
    runs: list = None  # the cells' indexes in the order that they are run; by default, from the top
    deleted: tuple = ()  # the rest is done just before saving
    edited: dict = field(default_factory=dict)
    turned_to: dict = field(default_factory=dict)  # "markdown" or "raw"


class RealKernel:
    def __init__(self, client, folder):
        self.client, self.folder = client, folder

    def sit(self, sitting, name):
        """The saved notebook, and the number that `name` held in the kernel at the end."""
        self._start_afresh()
        cells = [_code_cell(source) for source in sitting.cells]
        for step in sitting.runs or range(len(cells)):
            if step == RESTART:
                self._start_afresh()
            else:
                cells[step] |= self._run(cells[step]["source"])
        for index, source in sitting.edited.items():
            cells[index]["source"] = source
        for index, kind in sitting.turned_to.items():
            cells[index] = {"cell_type": kind, "metadata": {}, "source": cells[index]["source"]}
        kept = [cell for index, cell in enumerate(cells) if index not in sitting.deleted]
        notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": kept}
        [shown] = self._run(f"float({name})")["outputs"]
        return json.dumps(notebook), float(shown["data"]["text/plain"])

    def _start_afresh(self):
        code = f"import os; os.chdir({str(self.folder)!r}); {FORGET_ALL}"
        self.client.execute_interactive(code, silent=True, timeout=120)

    def _run(self, source):
        outputs = []

        def keep(message):
            if message["msg_type"] in OUTPUTS:
                outputs.append(output_from_msg(message))

        reply = self.client.execute_interactive(
            source,
            output_hook=keep,
            stdin_hook=lambda request: self.client.input("0.154"),
            stop_on_error=False,
            timeout=120,
        )
        return {"execution_count": reply["content"]["execution_count"], "outputs": outputs}


def _code_cell(source):
    unrun = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": {}, "source": source, **unrun}


@contextlib.contextmanager
def real_kernel(folder):
    """It keeps its history and its `%store` in this folder."""
    environment = os.environ | {"IPYTHONDIR": str(folder / "ipython")}
    manager, client = start_new_kernel(startup_timeout=120, env=environment, cwd=folder)
    try:
        yield RealKernel(client, folder)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
