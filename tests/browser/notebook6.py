"""An emulated Colab: Notebook 6.5 with ipywidgets 7.7.1, and a stand-in for `google.colab`."""

import contextlib
import os
import subprocess
import tempfile
from pathlib import Path

from tests.browser.jupyterlab import wait_for_server
from tests.chapters import ROOT
from tests.platforms import environments

# Colab imports its package as a kernel starts. The hook moves Drive from /content to the new home.
KERNEL_START = """
import sys, pathlib, google.colab

def _move_drive(result):
    if log := sys.modules.get("labkit.practice.record.log"):
        log.DRIVE = pathlib.Path.home() / "drive"

get_ipython().events.register("post_run_cell", _move_drive)
"""


@contextlib.contextmanager
def new_machine(page, cloud):
    """Serve `cloud/chapter.ipynb` from a new home folder, and open it in the page."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        startup = home / ".ipython" / "profile_default" / "startup"
        startup.mkdir(parents=True)
        (startup / "colab.py").write_text(KERNEL_START)
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": folder,
            "MOCK_COLAB": str(cloud),
            "PYTHONPATH": str(ROOT / "tests" / "platforms" / "mock_colab"),
            "JUPYTER_RUNTIME_DIR": folder,
            "JUPYTER_DATA_DIR": str(cloud / "jupyter"),  # so that a saved notebook stays trusted
        }
        command = [environments.notebook6(), "-m", "notebook", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1"]  # it takes the first free port
        with (home / "log").open("w") as log:
            server = subprocess.Popen(command, cwd=cloud, env=environment, stdout=log, stderr=log)
        try:
            details = wait_for_server(home / f"nbserver-{server.pid}.json", home / "log")
            _open(page, f"{details['url']}notebooks/chapter.ipynb?token={details['token']}")
            yield
            page.goto("about:blank")  # or it would go on calling a port that is no longer ours
        finally:
            server.terminate()
            server.wait(60)


def _open(page, address):
    page.goto(address)
    page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
    # As the widget extension starts, it asks the kernel for its widgets. When the reply comes, it
    # wipes any widget that has been drawn meanwhile. The kernel replies in order, so asking the
    # same question again waits until that is over.
    page.wait_for_function("Jupyter.notebook.kernel.info_reply?.status")
    page.evaluate("Jupyter.notebook.kernel.widget_manager._loadFromKernel()")
    page.evaluate("Jupyter.notebook.set_autosave_interval(0)")


def run_all(page):
    page.evaluate("Jupyter.notebook.execute_all_cells()")
    page.wait_for_function("!document.querySelector('.cell.running')")


def run_in_place_of(page, old_code, new_code):
    page.evaluate(
        """([oldCode, newCode]) => {
          const cell = Jupyter.notebook.get_cells().findLast(c => c.get_text().includes(oldCode));
          cell.set_text(newCode);
          cell.execute();
        }""",
        [old_code, new_code],
    )


def selected_cell(page):
    return page.evaluate("Jupyter.notebook.get_selected_index()")


def save(page, with_widget_state):
    page.evaluate(
        """async withState => {
          const notebook = Jupyter.notebook;
          delete notebook.metadata.widgets;
          if (withState) {
            const state = await notebook.kernel.widget_manager.get_state({drop_defaults: true});
            notebook.metadata.widgets = {"application/vnd.jupyter.widget-state+json": state};
          }
          await notebook.save_notebook(false);
        }""",
        with_widget_state,
    )
