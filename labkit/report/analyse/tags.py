"""Judge predicted tags: each tag alone, their averages, and two baselines that need no model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from labkit.metrics import Counts, Interval
from labkit.metrics.groups import effective_groups
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.multiclass import mean_of_defined, pooled
from labkit.metrics.multilabel import counts_by_case, counts_by_tag
from labkit.metrics.tally_intervals import grouped_tally
from labkit.report.analyse.analysis import ALL_TOGETHER
from labkit.report.analyse.gate import Check, GatedModel, Requirement, check_requirements
from labkit.report.analyse.tag_intervals import mean_f1_of_tags, mean_of_cases, pooled_tally
from labkit.report.analyse.threshold_faults import SAME_TAGS
from labkit.report.read.tags import TaggedCases


@dataclass(frozen=True)
class TagGrouping:
    column: str
    count: int


@dataclass(frozen=True)
class TagOutcomes:
    tag: str
    counts: Counts
    precision: Interval
    recall: Interval
    f1: Interval
    f1_of_all_tags: float  # its F1 if every case were given this tag
    independent_positives: float  # its true cases or, with groups, their effective number


@dataclass(frozen=True)
class TagAverage:
    """One metric over all the tags, beside its values for the two constant answers."""

    value: Interval
    no_tags: float
    all_tags: float


@dataclass(frozen=True)
class TagAnalysis:
    """Everything that a report on tags has to say, as numbers. These are the JSON's keys."""

    file: str
    rows: int
    groups: TagGrouping | None
    tags: dict[str, int]  # the number of true cases of each
    tags_per_case: float
    predicted_tags_per_case: float
    empty_cases: int  # they have no tag and got none, so the samples average leaves them out
    by_tag: list[TagOutcomes]
    averages: dict[str, TagAverage]
    hamming_saving: Interval  # how much lower the Hamming loss is than the better baseline's
    gate: list[Check]


def analyse_tags(data: TaggedCases, required: Sequence[Requirement]) -> TagAnalysis:
    by_tag = counts_by_tag(data.truth, data.predicted)
    by_case = counts_by_case(data.truth, data.predicted)
    values, hamming_saving = _averages(data, by_tag, by_case)
    no_tags = _estimates(_if_none_flagged(by_tag), _if_none_flagged(by_case))
    all_tags = _estimates(_if_all_flagged(by_tag), _if_all_flagged(by_case))
    outcomes = [_outcomes(data, position) for position in range(len(data.tags))]

    groups = None
    if data.group is not None and data.groups is not None:
        groups = TagGrouping(data.group, count=int(data.groups.max()) + 1)
    return TagAnalysis(
        file=data.name,
        rows=len(data.truth),
        groups=groups,
        tags=dict(zip(data.tags, by_tag.positives.tolist(), strict=True)),
        tags_per_case=float(by_case.positives.mean()),
        predicted_tags_per_case=float(by_case.flagged.mean()),
        empty_cases=int(np.isnan(by_case.f1).sum()),
        by_tag=outcomes,
        averages={name: TagAverage(values[name], no_tags[name], all_tags[name]) for name in values},
        hamming_saving=hamming_saving,
        gate=_gate(data, required, values, outcomes),
    )


def _averages(
    data: TaggedCases, by_tag: Counts, by_case: Counts
) -> tuple[dict[str, Interval], Interval]:
    """The model's averages, and its saving in Hamming loss."""
    cells = pooled_tally(by_case, data.groups)
    positive, flagged = cells.truth == 1, cells.guess == 1
    is_all_right = by_case.fp + by_case.fn == 0
    averages = {
        "micro_precision": cells.rate(positive, among=flagged),
        "micro_recall": cells.rate(flagged, among=positive),
        "micro_f1": cells.f1(1),
        "macro_f1": mean_f1_of_tags(data, by_tag, weighted=False),
        "weighted_f1": mean_f1_of_tags(data, by_tag, weighted=True),
        "samples_f1": mean_of_cases(by_case.f1, data.groups),
        "hamming_loss": cells.rate(positive != flagged, among=np.ones_like(positive)),
        "subset_accuracy": mean_of_cases(is_all_right.astype(float), data.groups),
    }
    # The model differs from "no tags" only where it flags, and from "all tags" where it does not.
    differs = flagged if pooled(by_tag).prevalence <= 0.5 else ~flagged
    is_right = positive == flagged
    return averages, cells.mean((1, differs & is_right), (-1, differs & ~is_right))


def _if_none_flagged(counts: Counts) -> Counts:
    return Counts(tp=0, fp=0, fn=counts.positives, tn=counts.negatives)


def _if_all_flagged(counts: Counts) -> Counts:
    return Counts(tp=counts.positives, fp=counts.negatives, fn=0, tn=0)


def _estimates(by_tag: Counts, by_case: Counts) -> dict[str, float]:
    """The same averages without intervals, for a baseline."""
    together = pooled(by_tag)
    return {
        "micro_precision": together.precision,
        "micro_recall": together.recall,
        "micro_f1": together.f1,
        "macro_f1": mean_of_defined(by_tag.f1),
        "weighted_f1": mean_of_defined(by_tag.f1, weights=by_tag.positives),
        "samples_f1": mean_of_defined(by_case.f1),
        "hamming_loss": (together.fp + together.fn) / together.total,
        "subset_accuracy": float(np.mean(by_case.fp + by_case.fn == 0)),
    }


def _outcomes(data: TaggedCases, position: int) -> TagOutcomes:
    has_tag = data.truth[:, position]
    cells = grouped_tally(has_tag, data.predicted[:, position], 2, data.groups)
    positive, flagged = cells.truth == 1, cells.guess == 1
    counts = cells.counts[1]
    return TagOutcomes(
        tag=data.tags[position],
        counts=counts,
        precision=cells.rate(positive, among=flagged),
        recall=cells.rate(flagged, among=positive),
        f1=cells.f1(1),
        f1_of_all_tags=_if_all_flagged(counts).f1,
        independent_positives=_independent_cases(has_tag, data.groups),
    )


def _independent_cases(has_tag: Array, groups: Array | None) -> float:
    if groups is None or not has_tag.any():
        return int(has_tag.sum())
    return effective_groups(groups[has_tag])


def _gate(
    data: TaggedCases,
    required: Sequence[Requirement],
    averages: dict[str, Interval],
    outcomes: list[TagOutcomes],
) -> list[Check]:
    """A requirement on precision, recall or F1 is put to every tag that has true cases."""
    gated_models = {ALL_TOGETHER: GatedModel(averages, _fault(data.truth, data.predicted))}
    for position, each in enumerate(outcomes):
        if each.counts.positives > 0:
            rates = {"precision": each.precision, "recall": each.recall, "f1": each.f1}
            fault = _fault(data.truth[:, position], data.predicted[:, position])
            gated_models[each.tag] = GatedModel(rates, fault)
    return list(check_requirements(required, gated_models))


def _fault(truth: Array, predicted: Array) -> str | None:
    """A constant answer can have a perfect recall, or a small Hamming loss. It must not pass."""
    is_constant = (predicted == predicted[0]).all()
    if is_constant and (truth != predicted).any():
        return SAME_TAGS
    return None
