import io
import tarfile
import zipfile
from contextlib import ExitStack

import pytest

from labkit_teach.grading.collect.entries import Unreadable
from labkit_teach.grading.collect.students import Collector
from labkit_teach.grading.limits import MIB, Limits
from tests.chapters import COURSE
from tests.grading.work import START, notebook, write, write_zip

WORK = notebook([START, "chance_of_being_sick = 0.154"])
WHEN = "attempt_2026-10-05-14-30"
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
            "__MACOSX/._bo.ipynb",
        ],
        {
            "ann.lee": ["ann.lee.ipynb", "ann.lee.py"],
            "bo": ["bo.IPYNB"],
            "cy": ["cy.ipynb.txt"],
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
    "canvas, with combining marks and a quiz": (
        [
            "शर्माराम_11_901_a.ipynb",
            "สมศักดิ์_12_902_a.ipynb",
            "leeann13_question_55_903_a.ipynb",
            "ngbo14_question_55_904_a.ipynb",
        ],
        {name: ["a.ipynb"] for name in ["शर्माराम (11)", "สมศักดิ์ (12)", "leeann (13)", "ngbo (14)"]},
    ),
    "blackboard": (
        [
            f"Week_4_a_lee_{WHEN}-00_a.ipynb",
            f"Week_4_a_lee_{WHEN}-59_a.ipynb",
            f"Week_4_b_lee_{WHEN}-00_my_work.ipynb",
            f"Week_4_b_lee_{WHEN}-00.txt",
        ],
        {"a_lee": ["a.ipynb"], "b_lee": [f"Week_4_b_lee_{WHEN}-00.txt", "my_work.ipynb"]},
    ),
    "moodle groups": (
        ["Team 1_5_assignsubmission_file/a.ipynb", "Default group_assignsubmission_file/a.ipynb"],
        {"Team 1 (5)": ["a.ipynb"], "Default group": ["a.ipynb"]},
    ),
    "copies and accents": (
        ["Hana.ipynb", "Hana (1).ipynb", "Jos\u00e9.ipynb", "Jose\u0301.py"],
        {"Hana": ["Hana (1).ipynb", "Hana.ipynb"], "José": ["José.py", "José.ipynb"]},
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


def collect(source, limits, stack, ignored=(), **options):
    return Collector(COURSE, limits, **options).collect(source, stack, ignored).students


def owners(source, **options):
    with ExitStack() as stack:
        students = collect(source, Limits(), stack, **options)
    return {student.name: [entry.name for entry in student.files] for student in students}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_reads_the_same_loose_zipped_or_zipped_in_a_folder(tmp_path, layout):
    names, expected = LAYOUTS[layout]
    files = dict.fromkeys(names, WORK)
    wrapped = {f"week 1/{name}": WORK for name in names}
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


def zipped(*names):
    return write_zip(io.BytesIO(), dict.fromkeys(names, WORK)).getvalue()


@pytest.mark.parametrize(
    ("files", "batches"),
    [
        (
            dict.fromkeys(["week4/ann.ipynb", "week4/bo.ipynb", "cy.ipynb"], WORK),
            ["ann", "bo", "cy"],
        ),
        (
            dict.fromkeys(["A/ann/hw.ipynb", "A/bo/hw.ipynb", "B/cy/hw.ipynb"], WORK),
            ["ann", "bo", "cy"],
        ),
        ({f"w{n}.zip": zipped("ann.ipynb", "bo.ipynb") for n in range(1, 5)}, ["ann", "bo"]),
        ({f"w{n}.zip": zipped("ann.ipynb") for n in range(1, 5)}, ["ann"]),
        ({"monday.zip": zipped("ann_1_91_a.ipynb", "bo_2_92_a.ipynb")}, ["ann (1)", "bo (2)"]),
    ],
)
def test_what_may_be_a_class_or_a_student_needs_a_flag(tmp_path, files, batches):
    for source in write(tmp_path / "in", files), write_zip(tmp_path / "in.zip", files):
        with pytest.raises(ValueError, match="--layout batches"):
            owners(source)
        assert list(owners(source, layout="batches")) == batches
        assert len(owners(source, layout="students")) == len({name.split("/")[0] for name in files})
        assert list(owners(source, student="Di")) == ["Di"]


@pytest.mark.parametrize(
    "names",
    [("ann", "Ann"), ("ann_v2", "ann_final"), ("00_confusion_matrix", "00_confusion_matrix (1)")],
)
def test_names_that_may_be_one_student_or_two_need_a_flag(tmp_path, names):
    source = write_zip(tmp_path / "in.zip", {f"{name}.ipynb": WORK for name in names})
    with pytest.raises(ValueError, match="may be one student or two"):
        owners(source)
    assert set(owners(source, layout="students")) == set(names)


def test_drafts_in_a_folder_are_one_student(tmp_path):
    files = dict.fromkeys(["ann/draft.ipynb", "ann/final_v2.ipynb", "ann/ann_hw4.ipynb"], WORK)
    assert list(owners(write(tmp_path / "in", files))) == ["ann"]
    assert list(owners(write_zip(tmp_path / "in.zip", files))) == ["ann"]


def test_a_stray_file_is_reported_and_is_nobody(tmp_path):
    strays = {"wine.csv": "a,b", "helper.py": "x = 1", "data/more.csv": "a"}
    write(tmp_path, {"ann.ipynb": WORK, "ann.pdf": "%PDF", "bo": WORK} | strays)
    hand_in = Collector(COURSE).collect(tmp_path, ExitStack())
    assert [student.name for student in hand_in.students] == ["ann", "bo"]
    assert set(hand_in.strays) == set(strays)


def test_one_late_zip_is_named_after_its_student(tmp_path):
    source = write_zip(tmp_path / "ann.zip", {"homework.ipynb": WORK, "helper.py": "x = 1"})
    assert owners(source) == {"ann": ["homework.ipynb", "helper.py"]}


def test_a_tar_archive_is_read_too(tmp_path):
    with tarfile.open(tmp_path / "class.tar.gz", "w:gz") as archive:
        archive.add(write(tmp_path / "in", {"ann.ipynb": WORK, "bo.ipynb": WORK}), "week4")
    assert list(owners(tmp_path / "class.tar.gz")) == ["ann", "bo"]


def test_a_blackboard_receipt_settles_where_the_user_name_starts(tmp_path):
    receipt = "Name: Ann Lee (a_lee)\nAssignment: Week 4"
    write(tmp_path, {f"Week 4_a_lee_{WHEN}-00.txt": receipt, f"Week 4_a_lee_{WHEN}-00_a.py": WORK})
    assert list(owners(tmp_path)) == ["a_lee"]
