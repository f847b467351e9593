"""Finished marks, filed under everything that could change them, so that a run can resume."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from labkit.writing import write_whole
from labkit_teach.grading.assigned import digest_of
from labkit_teach.grading.mark.fingerprints import key_fingerprint, machine_fingerprint
from labkit_teach.grading.mark.marking import mark
from labkit_teach.grading.mark.marksheet import Marksheet
from labkit_teach.grading.run.work import Rules, Work


class Cache:
    def __init__(self, folder: Path, rules: Rules) -> None:
        self.folder, self.rules = folder, rules
        self.reused = 0
        self._setting = (
            key_fingerprint(rules.assigned, rules.seed),
            machine_fingerprint(rules.limits),
            rules.sandbox.is_isolated,
        )

    async def mark(self, work: Work) -> Marksheet:
        files = {name: hashlib.sha256(data).hexdigest() for name, data in work.files.items()}
        key = digest_of(
            self._setting, work.chapter.name, work.student_id, work.cells, work.folder, files
        )
        path = self.folder / f"{key}.json"
        try:
            sheet = Marksheet.from_json(json.loads(path.read_bytes()))
        except (OSError, ValueError):
            sheet = await mark(work, self.rules)
            if not sheet.doubts:  # a doubt may be gone at the next try
                write_whole(path, json.dumps(asdict(sheet)))
        else:
            self.reused += 1
        return sheet
