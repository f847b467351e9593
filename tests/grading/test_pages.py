import re

from labkit_teach.grading.output_folder import Folder
from labkit_teach.grading.pages import summary, write_pages
from labkit_teach.grading.results import Mark, Row
from tests.grading.marks import results, row
from tests.grading.work import CHAPTER, write


def test_every_name_gets_a_page_of_its_own_with_the_name_escaped(tmp_path):
    names = ["Ann", "ann", "../ann", "<script>", "???", "界" * 200]
    write(tmp_path, {"feedback/mine.html": "the instructor's own"})
    rows = [*map(row, names), Row("bo", causes=["file <script>.ipynb is empty"])]
    write_pages(results(*rows), Folder(tmp_path))
    pages = list(tmp_path.rglob("*.html"))
    assert len({page.name.casefold() for page in pages}) == len(rows) + 2
    assert not [page for page in pages if "<script" in page.read_text(encoding="utf-8")]


def test_the_summary_gives_the_distribution_and_the_hardest_exercise_first():
    rows = [row("a"), row("b"), row("c", 0.5), row("d", 0.5), row("e", 0.0), Row("unmarked")]
    hardest = CHAPTER.exercises[2]
    rows[0].sheets[CHAPTER.name].marks[hardest.name] = Mark("wrong", hardest.points * 0.9)
    text = re.sub(r"(<[^>]*>)+", "|", summary(results(*rows), list("abcdef")))
    assert "marked for 5 of 6 students" in text
    assert "The median is 50%" in text
    assert "|100%|1|90–99%|1|80–89%|0|70–79%|0|60–69%|0|50–59%|2|" in text
    assert "|0–9%|1|" in text
    assert f"|blank|0.3 {hardest.title}|58%|1|4|0|" in text
