"""Finished marks, filed under everything that could change them, so that a run can resume."""

import hashlib
import json
import sys
from dataclasses import asdict
from pathlib import Path

from labkit.writing import write_whole
from labkit_teach.grading.marking import mark
from labkit_teach.grading.results import Marksheet
from labkit_teach.grading.sandbox import libraries
from labkit_teach.grading.work import Rules, Work
from labkit_teach.installation import grader_files


class Cache:
    def __init__(self, folder: Path, rules: Rules) -> None:
        self.folder, self.rules = folder, rules
        self.reused = 0
        installed = sorted(p.name for path in libraries() for p in Path(path).glob("*.dist-info"))
        settings = rules.seed, rules.limits, bool(rules.sandbox.bubblewrap), sys.version, installed
        self.setting = hashlib.sha256(ascii(settings).encode())
        for name, path in grader_files(rules.course).items():
            self.setting.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())

    async def mark(self, work: Work) -> Marksheet:
        key = self.setting.copy()
        files = {name: hashlib.sha256(data).hexdigest() for name, data in work.files.items()}
        key.update(ascii((work.chapter.name, work.cells, work.folder, files)).encode())
        path = self.folder / f"{key.hexdigest()}.json"
        try:
            sheet = Marksheet.from_json(json.loads(path.read_bytes()))
        except (OSError, ValueError):
            sheet = await mark(work, self.rules)
            if not sheet.doubts:
                write_whole(path, json.dumps(asdict(sheet)))
        else:
            self.reused += 1
        return sheet
