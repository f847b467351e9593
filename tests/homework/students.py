"""Students who work from the handout alone."""

import base64
import hashlib
import io
import json
import re
import tarfile
from importlib import import_module
from unittest import mock

from labkit.cli import main
from labkit.practice.course import course_in
from labkit_teach.homework import picking
from labkit_teach.homework.course_command import EXAMPLE
from labkit_teach.homework.homework import Homework
from tests.chapters import COURSE
from tests.sizes import size

# The sets of numbers for each problem. Choosing them takes most of the time of `labkit assign`.
VERSIONS = size(small=20, full=picking.MOST_VERSIONS)
MISS_RATE = """def miss_rate(y_true, y_pred):
    said = [p for t, p in zip(y_true, y_pred) if t == 1]
    return said.count(0) / len(said)"""


def labkit(command, versions=VERSIONS):
    with mock.patch.object(picking, "MOST_VERSIONS", versions):
        return main(command.split())


def carried_by(handout):
    """The files in a handout's set-up cell."""
    archive = re.search(r'archive = \\?"([\w+/=]+)', handout.read_text("utf-8"))[1]
    with tarfile.open(fileobj=io.BytesIO(base64.b64decode(archive))) as files:
        return {name: files.extractfile(name).read() for name in files.getnames()}


class Week:
    def __init__(self, folder):
        self.name, self.toml = folder.name, folder / f"{folder.name}.toml"
        self.handout = folder / f"{folder.name}.ipynb"
        contents = json.loads(carried_by(self.handout)["labkit/handout.json"])
        self.items = {item["name"]: item for item in contents["items"]}
        self.points = {name: item["points"] for name, item in self.items.items()}
        self.homework = Homework.read(self.toml)

    def prompt(self, student, name):
        prompts = self.items[name]["prompts"]
        digest = hashlib.sha256(f"{self.name} {name} {student}".encode()).hexdigest()
        return " ".join(prompts[int(digest, 16) % len(prompts)].split())

    def right_answer(self, student, name):
        """Code that answers what this student is shown, worked out without the exercise's answer."""
        if name == "miss_rate":
            return MISS_RATE
        if "prompts" not in self.items[name]:
            return COURSE.find(name)[1].solved_another_way()
        prompt = self.prompt(student, name)
        if name == "frost_bill":
            cover, loss, false_alarms, misses = map(int, re.findall(r"\d+", prompt))
            return f"{name} = {cover * false_alarms + loss * misses}"
        if name.startswith("question"):
            chapter, number = map(int, name.split("_")[1:])
            home = (course_in(EXAMPLE) if chapter == 50 else COURSE).chapter(chapter)
            right = " ".join(home.questions[number - 1].right.text.split())
            letter = re.search(rf"\*\*([A-D])\)\*\* {re.escape(right)}( - |$)", prompt)[1]
            return f"{name} = {letter.lower()!r}"
        [dealt] = [e for e in self.homework.dealt_to(student).exercises if e.name == name]
        assert " ".join(dealt.prompt.split()) == prompt
        oracles = import_module(f"tests.practice.oracles.ch{COURSE.find(name)[0].number}")
        answer = json.dumps(getattr(oracles, name)(*dealt.numbers), default=float)
        return f"{name} = {json.loads(answer)!r}"

    def work(self, student, typed=None, **answers):
        """The handout, all right but for the answers given. None leaves one blank."""
        notebook = json.loads(self.handout.read_bytes())
        for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
            source = "".join(cell["source"])
            if source == 'student = ""':
                cell["source"] = f"student = {student if typed is None else typed!r}"
            elif found := re.search(r'^check\("(\w+)"\)$', source, re.MULTILINE):
                name = found[1]
                code = answers[name] if name in answers else self.right_answer(student, name)
                cell["source"] = f"{code}\n{found[0]}" if code else source
        return json.dumps(notebook)
