"""Add a hand-in's written answers to its marksheet. A person gives the points later."""

from collections.abc import Sequence

from labkit_teach.grading.assigned import AssignedHomework
from labkit_teach.grading.collect import shipped
from labkit_teach.grading.collect.candidates import UNTOUCHED
from labkit_teach.grading.collect.entries import Entry, Unreadable, printable
from labkit_teach.grading.collect.text_lines import text_lines
from labkit_teach.grading.collect.written_answers import SplitFile, split_file, stray_text
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.mark.doubts import ANSWER_ASTRAY, Doubt
from labkit_teach.grading.mark.marksheet import WRITTEN, Mark, Marksheet, Remark

LONGEST_ANSWER = 20_000  # characters, which is about 3,000 words
LONGEST_QUOTATION = 60
CUT_SHORT = f"\n\n[The answer is cut here, at {LONGEST_ANSWER:,} characters.]"
BETWEEN_FILES = "\n\n[Another of the student's files has this answer:]\n\n"
# Files that we cannot read, and in which a student may have written the answer.
DOCUMENTS = (
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".md", ".html"),
    *(".jpg", ".jpeg", ".png", ".heic"),
)


def add_written_answers(
    sheet: Marksheet, files: Sequence[Entry], assigned: AssignedHomework, limits: Limits
) -> None:
    """Every file is read, since the file with the best code may not be the one with the answer."""
    prompts = {
        item.name: item.prompts for item in assigned.homework.assignment.items if item.prompts
    }
    roots = shipped.roots(files)
    split_files, unread = [], []
    for entry in files:
        if shipped.is_shipped(entry, roots):
            continue
        try:
            split_files.append(split_file(text_lines(entry, limits), prompts))
        except Unreadable:
            if entry.suffix == ".ipynb":
                unread.append(entry.name)
        if entry.suffix in DOCUMENTS:
            unread.append(entry.name)

    for name in prompts:
        if answer := _answer_to(name, split_files):
            sheet.marks[name] = Mark(WRITTEN, answer=answer)
        else:
            sheet.marks[name] = Mark()
            why = _why_it_may_be_astray(name, split_files, unread, assigned)
            if not why:
                continue
            sheet.doubts.append(Doubt(ANSWER_ASTRAY, name, {"why": why}))
        # The code may be untouched, but the student has written something, or may have.
        sheet.remarks = [remark for remark in sheet.remarks if remark != Remark(UNTOUCHED)]


def _answer_to(name: str, files: Sequence[SplitFile]) -> str:
    answers = [file.parts[name].answer for file in files]
    distinct = {" ".join(answer.split()): answer for answer in answers if answer}
    text = BETWEEN_FILES.join(distinct.values())
    if len(text) > LONGEST_ANSWER:
        return text[:LONGEST_ANSWER] + CUT_SHORT
    return text


def _why_it_may_be_astray(
    name: str, files: Sequence[SplitFile], unread: Sequence[str], assigned: AssignedHomework
) -> str:
    """Why an answer that was not found may still exist, or "" if it is plainly blank."""
    for file in files:
        for line in stray_text(file.other_lines, assigned.handout_lines):
            quotation = printable(line[:LONGEST_QUOTATION]).replace("`", "'")
            return f"there is text elsewhere that begins `{quotation}`"
    if unread:
        return f"it may be in {printable(unread[0])}, which the grader cannot read"
    if not any(file.parts[name].is_as_handed_out for file in files):
        return "the question's cells were changed or deleted"
    return ""
