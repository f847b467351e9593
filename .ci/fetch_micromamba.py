"""Install conda-forge's micromamba in the folder given, with conda's own client library."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def fetch(folder: str) -> None:
    found = await solve(
        ["conda-forge"], ["micromamba>=2"], virtual_packages=VirtualPackage.detect()
    )
    await install(found, target_prefix=folder, show_progress=False)


asyncio.run(fetch(sys.argv[1]))
