"""Different names never read the same."""

import pytest

from labkit.report.read.names import quoted, short_names

LOBE = "Primary malignant neoplasm of the {} lobe of the bronchus or lung"
MODEL = "gradient_boosting_classifier_depth_{}_learning_rate_0.05_calibrated"
CAMEL = "GradientBoostingClassifierWith{}TreesAndEarlyStoppingOnValidation"


@pytest.mark.parametrize(
    ("form", "parts"),
    [(LOBE, ["upper", "middle", "lower"]), (MODEL, ["6", "12"]), (CAMEL, ["Deep", "Shallow"])],
)
def test_what_differs_is_kept(form, parts):
    names = [form.format(part) for part in parts]
    assert [quoted(name) for name in names] == [f"`{name}`" for name in names]
    for longest in (40, 16):
        *short, other = short_names([*names, "other"], longest)
        assert other == "other"
        for part, name in zip(parts, short, strict=True):
            assert part in name and len(name) <= longest


@pytest.mark.parametrize(
    "others", [[], ["Transaction not reviewed", "Refund", "fraudulent refund"]]
)
def test_a_name_with_no_word_of_its_own_keeps_the_place_where_it_differs(others):
    start = "Transaction reviewed by an analyst and confirmed as"
    fraud, honest, *_ = short_names([f"{start} fraudulent", f"{start} not fraudulent", *others])
    assert "as fraudulent" in fraud and "as not fraudulent" in honest


@pytest.mark.parametrize(
    "names",
    [
        ["x" * 5000 + middle + "x" * 5000 for middle in "ab"],
        ["猫" * 60 + middle + "猫" * 60 for middle in "犬鳥"],
        [LOBE.format("left and not right"), LOBE.format("right and not left")],
    ],
)
def test_the_hardest_names_still_differ(names):
    for forms, most in ((short_names(names), 43), (list(map(quoted, names)), 202)):
        assert len(set(forms)) == 2 and max(map(len, forms)) <= most
