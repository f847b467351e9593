"""Work out which class each `--probability` column belongs to."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from os.path import commonprefix

from labkit.report.read import weka
from labkit.report.read.classes import code_of, spellings
from labkit.report.read.names import label_key, listed, quoted, tidy
from labkit.report.read.table import has_column

# A column's class as the user gave it: a name, Weka's number for the class, or None if not given.
StatedClass = str | int | None


def parse_probability_options(
    options: Sequence[str], header: list[str]
) -> list[tuple[StatedClass, str]]:
    """The class, if it is stated, and the column of each `--probability` option."""
    weka_columns = weka.probability_columns(header)
    if weka_columns and list(options) == [weka.DISTRIBUTION]:
        return list(enumerate(weka_columns, 1))
    return [_split_option(option, header) for option in options]


def match_classes(
    classes: list[str], stated_classes: Sequence[StatedClass], headings: Sequence[str]
) -> tuple[list[str], list[int]]:
    """Match classes to columns. Each column has a stated class, which may be None, and a heading.

    Returns the classes, followed by any that only a column names, and each class's column index.
    """
    class_of_column = {}
    unstated_columns = []
    for column, stated in enumerate(stated_classes):
        if stated is None:
            unstated_columns.append(column)
        else:
            class_of_column[column] = _class_name(stated, classes)
    if unstated_columns:
        matched = _classes_from_headings(
            [headings[column] for column in unstated_columns],
            classes,
            already_matched=set(class_of_column.values()),
        )
        if matched:
            class_of_column.update(zip(unstated_columns, matched, strict=True))

    column_of_class: dict[str, int] = {}
    for column, name in class_of_column.items():
        if name in column_of_class:
            both = listed([headings[column_of_class[name]], headings[column]])
            raise ValueError(f"Two columns are given for the class {quoted(name)}: {both}.")
        column_of_class[name] = column
    _check_each_class_has_a_column(classes, list(column_of_class), headings)
    all_classes = classes + [name for name in column_of_class if name not in classes]
    return all_classes, [column_of_class[name] for name in all_classes]


def _split_option(option: str, header: list[str]) -> tuple[str | None, str]:
    """Split CLASS=COLUMN. Either half may contain an = too, as in <=50K or P(y=1)."""
    if has_column(option, header) or "=" not in option:
        return None, option
    for equals_sign in re.finditer("=", option):
        label, column = option[: equals_sign.start()], option[equals_sign.end() :]
        if has_column(column, header):
            return label, column
    label, _, column = option.rpartition("=")  # the caller will report that this column is missing
    return label, column


def _class_name(stated: str | int, classes: list[str]) -> str:
    """The stated class as the file spells it. It may be a class that has no cases."""
    if isinstance(stated, int):
        for code, (number, _) in enumerate(weka.numbers_and_names(classes)):
            if number == stated:
                return classes[code]
        return f"{stated}:unseen"
    found = code_of(stated, classes)
    return tidy(stated) if found is None else classes[found]


def _check_each_class_has_a_column(
    classes: list[str], matched: list[str], headings: Sequence[str]
) -> None:
    if len(headings) < len(classes):
        raise ValueError(
            f"--probability needs a column for each of the {len(classes):,} classes "
            f"({listed(classes)}), but has only {listed(headings)}. Is one of those classes a "
            "slip? With two classes, the positive class's column alone can be given as --score."
        )
    unmatched = [name for name in classes if name not in matched]
    if not unmatched:
        return
    unknown = [name for name in matched if name not in classes]
    if unknown:
        raise ValueError(f"{listed(unknown)} is not among the classes: {listed(classes)}.")
    raise ValueError(
        f"The names {listed(headings)} do not say which column is for {listed(unmatched)}, and "
        "their order is no guide. Give each as CLASS=COLUMN."
    )


def _classes_from_headings(
    headings: list[str], classes: list[str], already_matched: set[str]
) -> list[str]:
    """The class of each heading, or an empty list if the headings do not name the classes.

    A tool puts the same text around every class's name, as in p(cat) and p(dog). So we remove a
    shared prefix and a shared suffix, and look for the classes in what is left.
    """
    prefix_lengths = _shared_prefix_lengths(headings)
    suffix_lengths = _shared_prefix_lengths([heading[::-1] for heading in headings])
    key_functions: list[Callable[[str], str]] = [label_key, _identifier_key]
    for key_of, names in product(key_functions, spellings(classes)):
        class_of_key = dict(zip(map(key_of, names), classes, strict=True))
        if len(class_of_key) < len(classes):
            continue  # two classes have the same key
        needed_keys = {key for key, name in class_of_key.items() if name not in already_matched}
        if not needed_keys:
            continue
        for prefix, suffix in product(prefix_lengths, suffix_lengths):
            middles = [heading[prefix : len(heading) - suffix] for heading in headings]
            if all(middles) and needed_keys.issubset(map(key_of, middles)):
                return [class_of_key.get(key_of(middle), middle) for middle in middles]
    return []


def _shared_prefix_lengths(names: list[str]) -> list[int]:
    """The length of each prefix that all the names share, longest first."""
    lengths = []
    for length in range(len(commonprefix(names)), -1, -1):
        splits_a_number = any(
            re.fullmatch(r"\d\d", name[length - 1 : length + 1]) for name in names
        )
        if not splits_a_number:  # p10 and p11 are for the classes 10 and 11, not 0 and 1
            lengths.append(length)
    return lengths


def _identifier_key(label: str) -> str:
    """R and databases write a dot or an underscore for each character that a name may not have."""
    return re.sub(r"\W", "_", label_key(label))
