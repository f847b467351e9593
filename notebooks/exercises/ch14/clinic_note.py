"""Exercise 14.2: a note for the clinic, in words.

Each student has a file of their own. So the rubric asks only what a marker can see in the note
itself, and the model answer is about a made-up clinic whose fault is none of the case's four.
"""

from labkit.practice.definitions import Written

CLINIC_NOTE = Written(
    name="clinic_note",
    title="a note for the clinic",
    prompt="""
        Solve the final case first, and then write the clinic a note about your own file. Write
        four to eight sentences, for a doctor who has not taken this course. Cover these four
        things.

        - **What was wrong with the file.** Give your evidence, and say how you repaired the fault.
        - **What the clinic should do.** Say which patients it should flag.
        - **What to expect.** Give the cost per patient in pounds, with the model and with no
          model. With no model, the clinic would flag nobody or flag everybody, whichever costs
          less. The doctor may not know the word "recall", so complete this sentence instead: "On
          average, we expect it to find at least ... in 100 sick patients."
        - **Which patients this promise does not cover,** and what should be done for them.
    """,
    points=5,
    rubric={
        "Says what was wrong with the file, what showed it, and how it was repaired": 1,
        "Gives the threshold as an instruction that the clinic can follow": 1,
        "Gives the cost per patient in pounds, both with the model and with no model": 1,
        "Makes the promise as at least so many in 100 sick patients": 0.5,
        "Says which patients the promise does not cover, and what should be done for them": 1,
        "Uses words that a doctor knows, with no unexplained term such as recall or AUC": 0.5,
    },
    model_answer="""
        This note is about another, made-up clinic. Its fault is none of the four in the final
        case, so it gives nothing away about your file. At this clinic a false alarm costs £25, a
        miss costs £200, and 5% of patients are sick. After the repair, the model caught 80 of 100
        sick patients and flagged 190 of 1,900 healthy ones.

        > In your file, 140 patients had a score of exactly 0, and every one of them had a scan
        > that was marked as too blurred to read. The model had not really scored these patients,
        > so we left them out and used the other 2,000.
        >
        > We recommend that you use the model, and examine every patient whose score is 0.35 or
        > more. Its errors will then cost about £4.40 per patient. With no model, the cheaper choice
        > is to examine nobody, which costs £10 per patient. On average, we expect it to find at
        > least 71 in 100 sick patients.
        >
        > This promise does not cover patients with a blurred scan. They will still come to the
        > clinic, so please scan them again or have a doctor see them, and do not treat a score of 0
        > as good news.
    """,
    is_optional=True,
)
