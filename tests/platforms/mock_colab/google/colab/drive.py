import os
import time
from pathlib import Path

from google.colab._message import MessageError


def mount(mountpoint):
    cloud, mountpoint = Path(os.environ["MOCK_COLAB"]), Path(mountpoint)
    if mountpoint.exists():
        return
    while (reply := (cloud / "reply").read_text()) not in ("allow", "refuse"):
        time.sleep(0.05)
    if reply == "refuse":
        raise MessageError("Error: credential propagation was unsuccessful")
    (cloud / "drive" / "MyDrive").mkdir(parents=True, exist_ok=True)
    mountpoint.symlink_to(cloud / "drive")
