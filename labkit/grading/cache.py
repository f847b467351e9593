"""Finished marks, filed under everything that could change them, so that a run can resume."""

import hashlib
import json
import sys
from dataclasses import asdict
from pathlib import Path

from labkit.grading.files import Folder
from labkit.grading.marking import Rules, Work, mark
from labkit.grading.results import Mark, Sheet
from labkit.grading.sandbox import DATA, PACKAGE, libraries


class Cache:
    def __init__(self, out: Folder, rules: Rules) -> None:
        self.out, self.rules = out, rules
        self.reused = 0
        installed = sorted(p.name for path in libraries() for p in Path(path).glob("*.dist-info"))
        settings = rules.seed, rules.limits, bool(rules.sandbox.bubblewrap), sys.version, installed
        self.setting = hashlib.sha256(ascii(settings).encode())
        for path in sorted([*PACKAGE.rglob("*.py"), *DATA.glob("*.csv")]):
            self.setting.update(path.read_bytes())

    async def mark(self, work: Work) -> Sheet:
        key = self.setting.copy()
        files = {name: hashlib.sha256(data).hexdigest() for name, data in work.files.items()}
        key.update(ascii((work.chapter.name, work.cells, files)).encode())
        name = f"{self.out.cache.name}/{key.hexdigest()}.json"
        try:
            saved = json.loads((self.out.path / name).read_bytes())
            marks = {exercise: Mark(**fields) for exercise, fields in saved.pop("marks").items()}
        except (OSError, ValueError):
            sheet = await mark(work, self.rules)
            self.out.write(name, json.dumps(asdict(sheet)))
            return sheet
        self.reused += 1
        return Sheet(marks, **saved)
