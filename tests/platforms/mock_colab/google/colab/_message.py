import json
import os
from pathlib import Path


class MessageError(Exception):
    pass


def blocking_request(request_type, request="", timeout_sec=5):
    """Colab's returns None if the browser does not reply in time."""
    assert request_type == "get_ipynb"
    notebook = Path(os.environ["MOCK_COLAB"]) / "chapter.ipynb"
    return {"ipynb": json.loads(notebook.read_bytes())} if notebook.exists() else None
