"""Exercise 10.6: a recommendation, in words. Its figures are those of the report in "Your turn"."""

from labkit.practice.definitions import Written

RECOMMENDATION = Written(
    name="recommendation",
    title="a recommendation for the clinic",
    prompt="""
        A clinic may use a model to choose which patients get a second thyroid test. Its doctors
        agree that a false alarm costs 1 and a miss costs 5. You have tested the model on 3,163
        patients, of whom 151 were sick. The threshold with the lowest cost is 0.077, and these are
        its results out of fold.

        | result | value | 95% interval |
        |---|---|---|
        | accuracy | 0.965 | 0.958 to 0.971 |
        | recall | 0.828 | 0.759 to 0.891 |
        | precision | 0.598 | 0.529 to 0.663 |
        | cost per patient | 0.068 | 0.052 to 0.088 |

        The clinic's director asks you, "Should we use this model? And may we tell the public that
        it finds at least 80% of sick patients?"

        Write your recommendation in five to eight sentences, for a director who has not taken this
        course. Answer both questions, and give your evidence. Compare the model with having no
        model, and say one thing that this test does not show.
    """,
    points=5,
    rubric={
        "Recommends the model, and says to flag scores of 0.077 or more": 1,
        "Argues from cost, and not from accuracy: about 0.07 per patient, against about 0.24 for "
        "flagging nobody": 1,
        "Advises against the promise of 80%, because the interval for recall goes down to about "
        "76%": 1,
        "Names a real limit of the test, such as other kinds of patient, another prevalence, or no "
        "comparison with a simpler rule": 1,
        "Uses words that the director knows, and explains any term such as recall or precision": 1,
    },
    model_answer="""
        I recommend that we use the model, and give the second test to every patient whose score is
        0.077 or more. With no model, our cheapest choice is to test nobody again, and the missed
        patients then cost 0.24 for each patient that we see. With the model, errors cost about
        0.07, and even our cautious estimate of 0.09 is a large saving. About 6 in 10 of the
        patients that it picks out will really be sick.

        Please do not promise 80%. The model found 83% of the sick patients in our test, but there
        were only 151 of them, so the true figure could be anywhere from about 76% to 89%. We can
        say that we expect it to find at least three in four. All this holds only for patients like
        the ones that we tested, of whom about 5% were sick, so we should check the results again
        once the model is in use.
    """,
    is_optional=True,
)
