"""Exercise 14.1: the final case."""

from random import Random

from labkit.practice.definitions import Problem, Step, varied
from labkit.samples.case_plans import (
    BEST_BAND,
    FAULTS,
    LEAK,
    NUMBERS,
    PREVALENCE,
    REPEATS,
    Plan,
    pick,
    plan_of,
)

from .figures import around, naive, repaired
from .mistakes import mistakes_in


def final_case(number: int) -> Problem:
    plan = plan_of(number)
    best, raw = repaired(plan, BEST_BAND), naive(plan)
    counts, accepted = best.counts, best.accepted()
    in_pounds = f"{100 - plan.percent}% × FPR × £{plan.cost_fp}"
    in_pounds += f" + {plan.percent}% × (1 − recall) × £{plan.cost_fn}"
    return Problem(
        name="final_case",
        title="the final case",
        prompt=f"""
            **Case {number}.** A clinic is about to switch on a screening model, and sends you its
            predictions. This code saves them as a CSV file, with its header on the third line:

            ```python
            from labkit.samples import cases
            file = cases.case_file({number})
            ```

            - A false alarm costs £{plan.cost_fp}, and a miss costs £{plan.cost_fn}.
            - In use, {plan.percent}% of patients will be sick. Every patient will be scored once,
              before a doctor makes any diagnosis.
            - The model reads a scan and the patient's notes. It was trained on other patients,
              and its scores are not probabilities.
            - The file was made by joining several lists. Each row has the day when it was
              scored, and the day of the diagnosis.
            - There are three sites and three machines. If the model fails at one site or on one
              machine, the clinic will not use the model there. In that case, give your figures for
              the other sites or machines.

            Some words in the file have extra spaces or different capital letters. That is not the
            fault. One other thing is wrong with the file. Find that fault and repair it, keeping
            every row that you can still trust. Then give these four answers.

            - `"fault"`: `"leak"`, `"repeats"`, `"prevalence"` or `"slice"`.
            - `"threshold"`: the threshold that will cost least in use.
            - `"cost"`: what the model's errors will then cost per patient in use, in pounds.
            - `"recall"`: the recall that you can promise, which is the low end of its 95% interval.

            Correct methods differ a little, so each number has a range of right answers.
        """,
        answer={"fault": plan.fault, **accepted},
        choices={"fault": FAULTS},
        points=8,
        is_long=True,
        judged_together=True,
        tools=["labkit.samples", "labkit.report", "labkit.views"],
        hints=[
            "Tidy the words first, so that `Sick` and `sick` are the same. One value for the whole "
            "file cannot show a fault. For each of the four faults, ask which two numbers would "
            "differ if the file had it. Test all four, even if the first test looks suspicious.",
            "For repeats, compare the number of rows with the length of `np.unique(patient)`. For "
            "prevalence, compare the share who are sick with the share in the brief. For a leak, "
            "compare the AUC of the rows where `scored > diagnosed` with the AUC of the others. For "
            "a slice, compare the AUCs of the sites, and of the machines. Use `auc_interval`, "
            "because small differences can be sampling error. Look for two intervals that are far "
            "apart.",
            "For a leak or a slice, leave the faulty rows out with a mask. For repeats, keep one "
            "row for each patient: `np.unique(patient, return_index=True)` also gives the position "
            "of each patient's first row. For prevalence, keep every row, and use the brief's "
            "prevalence when you work out the cost.",
            "Run `sweep` on the rows that you kept. Its `counts.fpr` and `counts.recall` are "
            f"arrays, with an entry for each threshold. The cost per patient is {in_pounds}. Use "
            "`argmin` to find the lowest cost, and look at that position in `thresholds`. Then give "
            "`wilson_interval` the number of sick patients who are caught, and the number of sick "
            "patients that you kept. The recall to promise is the `low` end of that interval.",
        ],
        steps=[
            Step("different patients in the file", _patients(plan)),
            Step("sick patients among them", sum(sum(group.sick) for group in plan.everyone)),
            Step("sick patients left after the repair", counts.positives),
            Step("recall after the repair, with no margin", around(counts.recall, 0.08, 0.04)),
            Step("FPR after the repair", around(counts.fpr, 0.025, 0.035)),
        ],
        working=f"""
            {_finding(plan)}

            The cheapest threshold is then {best.threshold:.4f}. It catches {counts.tp} of
            {counts.positives} sick patients, and flags {counts.fp} of {counts.negatives:,} healthy
            ones. The cost is {in_pounds} = £{best.cost:.2f} a patient. Recall is
            {counts.recall:.3f}, and the low end of its Wilson interval is {best.floor:.3f}.

            Without the repair, you would have chosen a threshold of about {raw.threshold:.2f},
            expected to pay £{raw.cost:.2f} and promised a recall of {raw.floor:.2f}.
        """,
        mistakes=mistakes_in(plan),
        also_right=[
            {
                "fault": plan.fault.title(),
                "threshold": round(best.threshold, 2),
                "cost": f"£{best.cost:.2f}",
                "recall": f"{best.floor:.0%}",
            }
        ],
    )


def _patients(plan: Plan) -> int:
    return sum(sum(group.sick) + sum(group.healthy) for group in plan.everyone)


def _finding(plan: Plan) -> str:
    if plan.fault == LEAK:
        return (
            "There is a leak. On rows scored after the diagnosis, the model is nearly perfect, "
            "because the answer was in the notes. New patients are scored before any diagnosis, so "
            "keep only the rows that were scored before the diagnosis."
        )
    if plan.fault == REPEATS:
        return (
            f"Patients are repeated. There are only {_patients(plan):,} different patients, with "
            f"about {plan.rows_each} rows each. That hardly moves an estimate, but it makes every "
            "interval far too narrow. Keep one row for each patient, or group by patient."
        )
    if plan.fault == PREVALENCE:
        return (
            f"The prevalence has shifted: {sum(plan.sound.sick) / _patients(plan):.0%} of the file "
            f"is sick, against {plan.percent}% in use. Recall and FPR stay the same in use, but "
            "cost does not. Keep every row, and work out each cost at the prevalence in use."
        )
    return (
        f"A slice fails. For {plan.failing}, the sick and the healthy get the same medium scores, "
        "so the model is only guessing. Tell the clinic, and leave those rows out."
    )


def draw_case(rng: Random) -> tuple[int]:
    return (pick(rng, NUMBERS),)


FINAL_CASE = varied(final_case, 414, draw=draw_case)
