"""The HTML that is saved under each widget, and the rules that show just one of the two.

A notebook that is opened again has no kernel behind its widgets. If it was saved with their state,
it draws them dead. If not, it draws an error message in place of each one.
"""

from labkit import profiles

# Every widget carries these rules. A copy shows only if no widget is alive in the same cell. A
# cell's output is `.jp-OutputArea` in JupyterLab, `.output_wrapper` in Notebook 6, and on Colab
# the whole `body` of a frame.
WIDGET_OR_COPY = """<style>
.labkit-saved, .labkit.jupyter-widgets-disconnected { display: none }
:is(.jp-OutputArea, .output_wrapper, body):not(:has(.labkit:not(.jupyter-widgets-disconnected)))
  .labkit-saved { display: block }
</style>"""

# Every copy carries this rule. It hides the error message, in JupyterLab and in Notebook 6.
HIDE_ERROR = """<style>
:is(.jp-OutputArea-child, .output_area):has(+ * .labkit-saved):has(.jupyter-widgets):not(
  :has(.labkit)) { display: none }
</style>"""

# Colab draws widgets in its own way, and may not mark a dead one. But it does tell each cell's
# frame whether the output can still reach the kernel.
ASK_COLAB = """<style>
.labkit-no-kernel .labkit { display: none !important }
.labkit-no-kernel .labkit-saved { display: block !important }
</style><script>
document.body.classList.toggle(
  "labkit-no-kernel", window.google?.colab?.kernel?.accessAllowed === false);
</script>"""

# A notebook may be saved in one program and opened in another, so this names both menus.
NOTICE = (
    '<p class="labkit-run-all" style="margin:.4em 0"><small>This is a saved copy. To use it live, '
    "run all the cells. In JupyterLab, choose <b>Run, Run All Cells</b>. "
    "In Colab, choose <b>Runtime, Run all</b>.</small></p>"
)


def as_saved_copy(html: str) -> str:
    copy = f'<div class="labkit-saved">{NOTICE}{html}</div>{HIDE_ERROR}'
    if profiles.detect() == "colab":
        return copy + ASK_COLAB
    return copy
