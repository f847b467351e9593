"""The sentences of a report on tags."""

from collections.abc import Iterator

from labkit.display.text import counted
from labkit.report.analyse.tags import TagAnalysis, TagOutcomes
from labkit.report.read.names import listed, quoted
from labkit.report.render.about_failures import check_sentence, gate_verdict
from labkit.report.render.about_models import precision_is
from labkit.report.render.answers import Answer
from labkit.report.render.cautions import FEW_CASES, three_assumptions
from labkit.report.render.numbers import against_baseline, rounded, with_interval

MOST_TAGS_NAMED = 3  # in the answer on the weakest tags. The tables have them all.


def opening(analysis: TagAnalysis) -> str:
    cases = f"{quoted(analysis.file)} has {counted(analysis.rows, 'case')}"
    if analysis.groups:
        cases += f", in {analysis.groups.count:,} groups by {quoted(analysis.groups.column)},"
    return (
        f"{cases} and {counted(len(analysis.tags), 'tag')}. On average a case has "
        f"{analysis.tags_per_case:.2f} tags, and the model gives it "
        f"{analysis.predicted_tags_per_case:.2f}. Each tag is judged as a yes-or-no decision."
    )


def assumptions(analysis: TagAnalysis) -> str:
    new_cases = "each tag will be as common in new cases as it is here"
    return three_assumptions(bool(analysis.groups), new_cases)


def answers(analysis: TagAnalysis) -> dict[str, Answer]:
    """The answers that apply to this file, in the order in which they are shown."""
    all_answers = {
        "gate": Answer("Does it meet the requirements?", _gate(analysis)),
        "baseline": Answer("Is it better than doing nothing?", _baseline(analysis)),
        "tags": Answer("Which tags does it fail on?", _weakest_tags(analysis)),
    }
    return {name: answer for name, answer in all_answers.items() if answer.paragraphs}


def cautions(analysis: TagAnalysis) -> Iterator[str]:
    present = [each for each in analysis.by_tag if each.counts.positives]
    if rare := [each.tag for each in present if each.independent_positives < FEW_CASES]:
        units = "groups, allowing for their sizes," if analysis.groups else "cases"
        yield (
            f"Fewer than {FEW_CASES} {units} have {listed(rare)}. The rates for such a tag are "
            "rough, and so is macro F1."
        )
    if never := [each.tag for each in present if not each.counts.flagged]:
        yield f"The model never gives {listed(never)}, so precision there is undefined."
    if absent := [each.tag for each in analysis.by_tag if not each.counts.positives]:
        yield (
            f"The model gives {listed(absent)}, which no case truly has. Is that a spelling "
            "mistake? Such a tag counts as 0 in macro F1."
        )


def _gate(analysis: TagAnalysis) -> list[str]:
    if not analysis.gate:
        return []
    return [gate_verdict(analysis.gate), *map(check_sentence, analysis.gate)]


def _baseline(analysis: TagAnalysis) -> list[str]:
    micro, macro = analysis.averages["micro_f1"], analysis.averages["macro_f1"]
    hamming, subset = analysis.averages["hamming_loss"], analysis.averages["subset_accuracy"]
    if hamming.no_tags <= hamming.all_tags:
        hamming_baseline = f"{against_baseline(hamming.value, hamming.no_tags)} for no tags"
    else:
        hamming_baseline = f"{against_baseline(hamming.value, hamming.all_tags)} for all tags"
    paragraphs = [
        f"{_verdict(analysis)} Two answers need no model: giving every case all tags, and giving "
        "it no tags.",
        f"Micro F1 is {against_baseline(micro.value, micro.all_tags)} for all tags. It pools the "
        "decisions, so common tags count most. Macro F1, in which every tag counts equally, is "
        f"{against_baseline(macro.value, macro.all_tags)}.",
        f"Hamming loss, the share of decisions that are wrong, is {hamming_baseline}. Subset "
        f"accuracy, the share of cases with every tag right, is {with_interval(subset.value)}.",
    ]
    if analysis.empty_cases:
        paragraphs.append(
            f"Samples F1 is the mean of each case's own F1. It leaves out "
            f"{counted(analysis.empty_cases, 'case')} with no true and no predicted tag, where F1 "
            "is 0/0. scikit-learn counts those as 0 by default, and so gives a lower figure."
        )
    return paragraphs


def _verdict(analysis: TagAnalysis) -> str:
    micro, macro = analysis.averages["micro_f1"], analysis.averages["macro_f1"]
    is_clearly_better = {
        "micro F1": micro.value.low > micro.all_tags,
        "macro F1": macro.value.low > macro.all_tags,
        "Hamming loss": analysis.hamming_saving.low > 0,
    }
    shown = [name for name, is_better in is_clearly_better.items() if is_better]
    not_shown = [name for name in is_clearly_better if name not in shown]
    if not not_shown:
        return "Yes."
    if not shown:
        return "This file does not show that it is."
    return f"By {' and '.join(shown)} it is, but not clearly by {' or '.join(not_shown)}."


def _weakest_tags(analysis: TagAnalysis) -> list[str]:
    present = [each for each in analysis.by_tag if each.counts.positives]
    imperfect = [each for each in present if each.f1.estimate < 1]
    if not imperfect:
        return ["Every true tag was found, and none of those tags was given wrongly."]
    weakest = sorted(imperfect, key=lambda each: each.f1.estimate)[:MOST_TAGS_NAMED]
    paragraphs = [_one_tag(each) for each in weakest]
    if unproven := [each.tag for each in imperfect if each.f1.low <= each.f1_of_all_tags]:
        paragraphs.append(
            f"For {listed(unproven)}, F1 is not clearly better than giving the tag to every case."
        )
    return paragraphs


def _one_tag(outcomes: TagOutcomes) -> str:
    return (
        f"{quoted(outcomes.tag)} has F1 {with_interval(outcomes.f1)}, against "
        f"{rounded(outcomes.f1_of_all_tags)} for giving it to every case. Its recall is "
        f"{with_interval(outcomes.recall)}, and its {precision_is(outcomes.precision)}."
    )
