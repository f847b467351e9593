"""Finished marks, filed under everything that could change them, so that a run can resume."""

import hashlib
import json
import sys
from dataclasses import asdict
from pathlib import Path

from labkit_teach.grading.marking import Rules, Work, mark
from labkit_teach.grading.output_folder import Folder
from labkit_teach.grading.results import Mark, Marksheet
from labkit_teach.grading.sandbox import libraries
from labkit_teach.installation import grader_files


class Cache:
    def __init__(self, out: Folder, rules: Rules) -> None:
        self.out, self.rules = out, rules
        self.reused = 0
        installed = sorted(p.name for path in libraries() for p in Path(path).glob("*.dist-info"))
        settings = rules.seed, rules.limits, bool(rules.sandbox.bubblewrap), sys.version, installed
        self.setting = hashlib.sha256(ascii(settings).encode())
        for name, path in grader_files(rules.course).items():
            self.setting.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())

    async def mark(self, work: Work) -> Marksheet:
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
        return Marksheet(marks, **saved)
