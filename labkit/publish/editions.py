"""Each edition, as `{path: text}` for one chapter. Nothing is written until all have run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
import yaml

from labkit.publish import colab, running, sources

BUILD = Path("build")
Files = dict[Path, str]
Parameters = Mapping[str, Any]


def profile_parameters(profile: str) -> dict[str, Any]:
    return yaml.safe_load((sources.NOTEBOOKS / "profiles" / f"{profile}.yaml").read_bytes())


def course(name: str, parameters: Parameters) -> Files:
    """The committed notebook, and its source with the exercises brought up to date."""
    notebook = running.execute(sources.read(name), parameters)
    return {
        sources.source_path(name): sources.as_script(sources.read(name)),
        sources.NOTEBOOKS / f"{name}.ipynb": as_json(notebook),
    }


def solutions(name: str, parameters: Parameters) -> Files:
    notebook = running.execute(sources.read(name, solved=True), parameters)
    for cell in notebook.cells:
        if "exercise" in cell.metadata and "✓ Correct" not in str(cell.outputs):
            raise ValueError(f"The solution of {cell.metadata.exercise} fails its own check.")
    return {BUILD / "solutions" / f"{name}.ipynb": as_json(notebook)}


def for_termux(name: str, parameters: Parameters) -> Files:
    """A notebook and a plain script."""
    notebook = sources.read(name)
    sources.set_parameters(notebook, parameters)
    return {
        BUILD / "termux" / f"{name}.ipynb": as_json(running.execute(notebook, parameters)),
        BUILD / "termux" / f"{name}.py": sources.as_script(notebook),
    }


def for_colab(
    name: str, parameters: Parameters, repository: str | None, *, solved: bool = False
) -> Files:
    """Run, to prove it, but saved without outputs: the set-up cell takes up half the room."""
    notebook = sources.read(name, solved=solved)
    sources.set_parameters(notebook, parameters)
    colab.adapt(notebook, name, repository)
    text = as_json(running.cleared(running.execute(notebook, parameters)))
    if (size := len(text.encode())) >= colab.LARGEST_NOTEBOOK:
        raise ValueError(f"It takes {size:,} bytes; the limit is {colab.LARGEST_NOTEBOOK:,}.")
    return {BUILD / "colab" / f"{name}.ipynb": text}


def pages(folder: Path) -> Files:
    notebooks = {name: running.tidy(sources.read_page(name)) for name in sources.PAGES}
    return {folder / f"{name}.ipynb": as_json(page) for name, page in notebooks.items()}


def colab_pages(chapters: list[str], repository: str | None) -> Files:
    """The start page and the formula sheet, and an index of the whole edition."""
    files, titles = {}, {}
    for name in [sources.PAGES[0], *chapters, *sources.PAGES[1:]]:
        notebook = sources.read(name) if name in chapters else sources.read_page(name)
        titles[name] = notebook.cells[0].source.partition("\n")[0].lstrip("# ")
        if name in sources.PAGES:
            colab.add_links(notebook, name, repository)
            files[BUILD / "colab" / f"{name}.ipynb"] = as_json(running.tidy(notebook))
    return files | {BUILD / "colab" / "README.md": colab.index(titles, repository)}


def as_json(notebook: sources.Notebook) -> str:
    return nbformat.writes(nbformat.from_dict(notebook)) + "\n"  # type: ignore[no-untyped-call]
