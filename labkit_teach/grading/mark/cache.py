"""Keep finished marks, so that unchanged work is not run again and a stopped run can resume.

Each marksheet's file is named by a fingerprint of everything that could change its marks.
"""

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
        self.folder = folder
        self.rules = rules
        self.reused = 0  # how many marksheets were found here, and not worked out again
        self._conditions = (
            key_fingerprint(rules.assigned, rules.seed),
            machine_fingerprint(rules.limits),
            rules.sandbox.is_isolated,
        )

    async def mark(self, work: Work) -> Marksheet:
        files = {name: hashlib.sha256(data).hexdigest() for name, data in work.files.items()}
        key = digest_of(
            self._conditions, work.chapter.name, work.student_id, work.cells, work.folder, files
        )
        path = self.folder / f"{key}.json"
        try:
            sheet = Marksheet.from_json(json.loads(path.read_bytes()))
        except (OSError, ValueError):  # it has not been stored, or its file is damaged
            sheet = await mark(work, self.rules)
            if not sheet.doubts:  # a doubt may be gone at the next try
                write_whole(path, json.dumps(asdict(sheet)))
        else:
            self.reused += 1
        return sheet
