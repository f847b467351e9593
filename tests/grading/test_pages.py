import re

from labkit_teach.grading.pages.feedback import feedback
from labkit_teach.output_folder import Folder
from labkit_teach.grading.terminal import write_results
from labkit_teach.grading.mark.marksheet import Mark, Row
from labkit_teach.grading.ledger.ledger import Store
from labkit_teach.grading.pages.summary import summary
from tests.chapters import COURSE
from tests.grading.marks import results, row
from tests.grading.work import CHAPTER, write


def test_every_name_gets_a_page_of_its_own_with_the_name_escaped(tmp_path):
    names = ["Ann", "ann", "../ann", "<script>", "???", "界" * 200]
    write(tmp_path, {"feedback/mine.html": "the instructor's own"})
    rows = [*map(row, names), Row("bo", causes=["file <script>.ipynb is empty"])]
    store = Store(COURSE)
    store.add(rows)
    write_results(store, Folder(tmp_path), strays=["<script>.csv"])
    pages = list(tmp_path.rglob("*.html"))
    assert len({page.name.casefold() for page in pages}) == len(rows) + 2
    assert not [page for page in pages if "<script" in page.read_text(encoding="utf-8")]


def test_the_summary_gives_the_distribution_and_the_hardest_exercise_first():
    rows = [row("a"), row("b"), row("c", 0.5), row("d", 0.5), row("e", 0.0), Row("unmarked")]
    hardest = CHAPTER.exercises[2]
    rows[0].sheets[CHAPTER.name].marks[hardest.name] = Mark("wrong", hardest.points * 0.9)
    text = re.sub(r"(<[^>]*>)+", "|", summary(results(*rows)))
    assert "marked for 5 of 6 students" in text
    assert "The median is 50%" in text
    assert "|100%|1|90–99%|1|80–89%|0|70–79%|0|60–69%|0|50–59%|2|" in text
    assert "|0–9%|1|" in text
    assert f"|blank|0.3 {hardest.title}|58%|1|4|0|" in text


def test_what_to_look_at_comes_first_with_links():
    doubtful, corrupt = row("ann", 0.5), Row("bo", causes=["corrupt"], page="bo.html")
    doubtful.page, doubtful.causes = "ann.html", ["check 0.2"]
    doubtful.sheets[CHAPTER.name].doubts.append("check 0.2")
    first = summary(results(doubtful, corrupt), ["Lee, Cy"]).split("<h2>")[1]
    assert first.startswith("To look at")
    assert re.findall(r'href="feedback/(\w+)', first) == ["ann", "bo"]
    assert "Lee, Cy" in first


def test_backticks_in_an_error_stay_inside_its_block():
    marked = row("ann")
    name, evidence = CHAPTER.exercises[0].name, "yours: Error:\n```\n**bold**\n````\nend"
    marked.sheets[CHAPTER.name].marks[name] = Mark("wrong", 0, "No.", evidence)
    assert f">{evidence}</pre>" in feedback(marked, [CHAPTER])
