import zipfile
from contextlib import ExitStack

import pytest

from labkit_teach.grading.collecting import Unreadable, collect
from labkit_teach.grading.limits import MIB, Limits
from tests.grading.work import write, write_zip

LAYOUTS = {
    "folders": (
        ["ann/hw/a.ipynb", "ann/.ipynb_checkpoints/a.ipynb", "bo/b.py", ".DS_Store"],
        {"ann": ["hw/a.ipynb"], "bo": ["b.py"]},
    ),
    "flat": (
        [
            "ann.lee.ipynb",
            "ann.lee.py",
            "bo.IPYNB",
            "cy.ipynb.txt",
            "di.pdf",
            "__MACOSX/._bo.ipynb",
        ],
        {
            "ann.lee": ["ann.lee.ipynb", "ann.lee.py"],
            "bo": ["bo.IPYNB"],
            "cy": ["cy.ipynb.txt"],
            "di": ["di.pdf"],
        },
    ),
    "numbered like Canvas": (
        ["hw_1_2026_ann.ipynb", "hw_1_2026_bo.ipynb"],
        {"hw_1_2026_ann": ["hw_1_2026_ann.ipynb"], "hw_1_2026_bo": ["hw_1_2026_bo.ipynb"]},
    ),
    "canvas": (
        [
            "leeann_11_901_04_roc_by_hand.ipynb",
            "leeann_11_902_helpers.py",
            "leeann_LATE_12_903_10_own-1.ipynb",
            "núñezbo_13_text.html",
            "LATE_anon_aB3x9_904_work.ipynb",
        ],
        {
            "leeann (11)": ["04_roc_by_hand.ipynb", "helpers.py"],
            "leeann (12)": ["10_own-1.ipynb"],
            "núñezbo (13)": ["núñezbo_13_text.html"],
            "anonymous (aB3x9)": ["work.ipynb"],
        },
    ),
    "moodle": (
        [
            "Ann Lee_7_assignsubmission_file_/a.ipynb",
            "Ann Lee_7_assignsubmission_onlinetext/onlinetext.html",
            "Ann Lee_8_assignsubmission_file/a.ipynb",
            "Bo Ng_9_assignsubmission_file_04_roc.ipynb",
        ],
        {
            "Ann Lee (7)": ["a.ipynb", "onlinetext.html"],
            "Ann Lee (8)": ["a.ipynb"],
            "Bo Ng (9)": ["04_roc.ipynb"],
        },
    ),
}


def owners(source, **options):
    with ExitStack() as stack:
        students = collect(source, Limits(), stack, **options)
    return {student.name: [entry.name for entry in student.files] for student in students}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_reads_the_same_loose_zipped_or_zipped_in_a_folder(tmp_path, layout):
    names, expected = LAYOUTS[layout]
    files = dict.fromkeys(names, "x")
    wrapped = {f"week 1/{name}": "x" for name in names}
    assert owners(write(tmp_path / "loose", files)) == expected
    assert owners(write_zip(tmp_path / "a.zip", files)) == expected
    assert owners(write_zip(tmp_path / "b.ZIP", wrapped)) == expected


def test_one_file_is_one_student(tmp_path):
    write(tmp_path, {"ann.ipynb": "x"})
    assert owners(tmp_path / "ann.ipynb") == {"ann": ["ann.ipynb"]}


def test_an_empty_folder_is_still_a_student_and_the_results_are_not(tmp_path):
    (tmp_path / "ann").mkdir()
    write(tmp_path, {"marks/gradebook.csv": "x"})
    assert owners(tmp_path, ignored=[tmp_path / "marks"]) == {"ann": []}


def test_a_link_to_other_work_is_not_followed(tmp_path):
    write(tmp_path, {"ann.ipynb": "x"})
    (tmp_path / "bo.ipynb").symlink_to(tmp_path / "ann.ipynb")
    _, bo = collect(tmp_path, Limits(), ExitStack())
    with pytest.raises(Unreadable, match="is a link"):
        bo.files[0].read(Limits())


def test_a_zip_that_unpacks_past_the_limit_is_refused(tmp_path):
    archive = write_zip(tmp_path / "a.zip", {"a.ipynb": bytes(MIB), "b.ipynb": "x"})
    with ExitStack() as stack, pytest.raises(ValueError, match="--max-archive, 1 MiB"):
        collect(archive, Limits(max_archive=1), stack)


def test_a_method_that_cannot_be_bounded_is_named(tmp_path):
    archive = write_zip(tmp_path / "a.zip", {"a.ipynb": "x"}, zipfile.ZIP_BZIP2)
    with ExitStack() as stack, pytest.raises(Unreadable, match="unsupported method"):
        collect(archive, Limits(), stack)[0].files[0].read(Limits())
