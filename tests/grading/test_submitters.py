"""On Gradescope, the ID in a handout is compared with the student who submitted it."""

import json

import pytest

from labkit_teach.grading.ledger.roster import Member
from labkit_teach.grading.lms.submitters import check_id, listed, read_submitters

ANN = {"email": "Ann.Lee@example.org", "id": 1234, "name": "Ann Lee", "sid": "417"}
BO = {"email": "bng@example.org", "id": 1235, "name": "Bobby Ng", "sid": None}
CY = {"email": "cy@example.org", "id": 1236, "name": "Cy Wu"}
ROSTER = [Member("Lee, Ann", "", ["alee"]), Member("Ng, Bo", "", ["bng", "900"])]
FINE, REMARK, NO_SCORE = (False, False), (True, False), (True, True)


@pytest.mark.parametrize(
    ("typed", "users", "roster", "expected"),
    [
        ("ann.lee", [ANN], [], FINE),
        ("ann.lee@example.org", [ANN], [], FINE),
        ("00417", [ANN], [], FINE),
        ("alee", [ANN], [], REMARK),
        ("1234", [ANN], [], REMARK),
        ("alee", [ANN], ROSTER, FINE),  # she is found by her name
        ("900", [BO], ROSTER, FINE),  # he is found by his email address
        ("bng", [ANN], ROSTER, NO_SCORE),
        ("", [ANN], ROSTER, NO_SCORE),
        ("none", [BO], ROSTER, NO_SCORE),
        ("cwu", [CY], ROSTER, REMARK),
        ("bng", [ANN, BO], ROSTER, FINE),
        ("cwu", [ANN, CY], ROSTER, REMARK),
        ("bng", [], ROSTER, FINE),
    ],
)
def test_the_id_must_be_a_submitters(tmp_path, typed, users, roster, expected):
    metadata = tmp_path / "submission_metadata.json"
    metadata.write_text(json.dumps({"id": 1, "users": users}))
    found = check_id(typed, read_submitters(metadata), [listed(member) for member in roster])
    assert (bool(found.remark), found.withholds_the_score) == expected
