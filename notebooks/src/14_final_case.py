# %% [markdown]
# # 14. A final case
#
# Until now, the title of each chapter has told you which problem to look for. At work, nobody tells
# you. Somebody sends you a file of predictions and asks, "Can we switch this model on, and what should
# we tell people to expect?"
#
# This chapter gives you such a file, about made-up patients, and one thing is wrong with it. You will
# work as an investigator, with the methods that you already know. Your job is to:
#
# - find the fault, and the evidence for it;
# - repair the fault, and choose a threshold;
# - tell the clinic what it can safely promise about the model's recall.
#
# Allow about 60 minutes, in two sittings. There is no new theory, and no quiz.

# %% tags=["setup"]
# @title Set-up: check that labkit is here
from importlib.util import find_spec
from pathlib import Path


def _has_labkit():
    """Somebody else's package is also called labkit, so look for one of the course's files."""
    found = find_spec("labkit")
    return found and (Path(found.origin or "").parent / "metrics" / "counts.py").exists()


if not _has_labkit():
    raise SystemExit("""The course's labkit is missing.
Do not run `pip install labkit`: that is somebody else's package.
If you have already installed it, remove it with `%pip uninstall -y labkit`.

On your own computer, run `pip install .` in the course's folder.

On Colab, use the Colab edition of this notebook, which has labkit inside it. Get it in either way:
- On the course's GitHub page, change the branch from "main" to "colab". Press "Open in Colab".
- On the course's web site, open the chapter and press "Download". Then choose File, Upload notebook.
If you have only a ZIP file of the course, drag it into Colab's Files panel, on the left.
Run `%pip install NAME.zip` in a new cell. Then choose Runtime, Restart session and run all.""")

# %% tags=["parameters"]
# @title Set-up: parameters
profile = None  # "local", "colab" or "termux"; None detects it
seed = 0  # for simulations
sample_size = None  # cases in a simulation; None lets the profile choose
pictures = None  # True for pictures, False for text; None lets the profile choose

# %%
# @title Set-up: imports
import numpy as np

from labkit import auc_interval, sweep, wilson_interval  # noqa: F401
from labkit import again, check, check_steps, hint, solution
from labkit import keep_on_drive, progress, review, start
from labkit.report import report  # noqa: F401
from labkit.samples import cases

run = start("14", profile, seed, sample_size, pictures)

# %% [markdown]
# ## The brief
#
# The brief is the clinic's description of the job. It asks for four answers. Read it now, and come
# back to type in your answers when you have found all four.
#
# The four answers are judged together, so you will not be told which of them are right. A real
# clinic could not tell you either. Your confidence has to come from the evidence in the file.

# %% [markdown] prompt="final_case"
# ### Exercise 14.1: the final case (8 points)
#
# **Case 414.** A clinic is about to switch on a screening model, and sends you its predictions.
# This code saves them as a CSV file, with its header on the third line:
#
# ```python
# from labkit.samples import cases
# file = cases.case_file(414)
# ```
#
# - A false alarm costs £30, and a miss costs £150.
# - In use, 10% of patients will be sick. Every patient will be scored once, before a doctor makes
#   any diagnosis.
# - The model reads a scan and the patient's notes. It was trained on other patients, and its
#   scores are not probabilities.
# - The file was made by joining several lists. Each row has the day when it was scored, and the
#   day of the diagnosis.
# - There are three sites and three machines. If the model fails at one site or on one machine,
#   the clinic will not use the model there. In that case, give your figures for the other sites
#   or machines.
#
# Some words in the file have extra spaces or different capital letters. That is not the fault.
# One other thing is wrong with the file. Find that fault and repair it, keeping every row that
# you can still trust. Then give these four answers.
#
# - `"fault"`: `"leak"`, `"repeats"`, `"prevalence"` or `"slice"`.
# - `"threshold"`: the threshold that will cost least in use.
# - `"cost"`: what the model's errors will then cost per patient in use, in pounds.
# - `"recall"`: the recall that you can promise, which is the low end of its 95% interval.
#
# Correct methods differ a little, so each number has a range of right answers.

# %% exercise="final_case"
final_case = {
    "fault": ...,  # in quotes
    "threshold": ...,
    "cost": ...,
    "recall": ...,
}

check("final_case")

# %% [markdown]
# ## Open the file
#
# Always look at a file before you compute anything from it. The first line of this code makes the
# file and saves it. The other lines read it, and show how it starts.

# %%
file = cases.case_file(414)
lines = file.read_text("utf-8-sig").splitlines()
lines[:6]

# %% [markdown]
# Two lines of title come before the header, which names the columns. Here is what each column holds.
#
# | column | holds |
# |---|---|
# | Patient | the patient's ID |
# | Site, Machine | where the scan was taken, and on which machine |
# | Scored | the day on which the model gave its score |
# | Diagnosed | the day on which a doctor made the diagnosis |
# | Diagnosis | the true label |
# | Score | the model's output, which is higher for patients who seem sick |
#
# `np.loadtxt` skips the two lines of title and the header, and gives us each column as an array of
# text. Words that were typed by hand are often untidy, so we list the different spellings in the
# Diagnosis column.

# %%
columns = np.loadtxt(file, dtype=str, delimiter=",", skiprows=3, unpack=True)
np.unique(columns[5]).tolist()

# %% [markdown]
# There are only two diagnoses, but Python treats each spelling as a different one. This untidy typing
# is not the fault that you are looking for. We remove the extra spaces and change all the letters to
# lower case. Then we give each column a name.

# %%
columns = np.strings.lower(np.strings.strip(columns))
patient, site, machine, scored, diagnosed, diagnosis, score = columns
sick = diagnosis == "sick"
score = score.astype(float)

# %% [markdown]
# Now we can take a first look at the model, with its AUC and a 95% interval on the whole file.

# %%
whole = auc_interval(sick, score)
print(f"{len(sick):,} rows, {sick.sum()} of them sick")
print(f"AUC {whole.estimate:.3f} ({whole.low:.3f} to {whole.high:.3f})")

# %% [markdown]
# ## Find the fault
#
# The model ranks patients better than guessing would. But one value for the whole file cannot tell you
# whether the file can be trusted. There are four possible faults, and you have met them all.
#
# | fault | what it means | chapter |
# |---|---|---|
# | leak | the model had information that it will not have in use | 11 |
# | repeats | the same patient is counted more than once | 11, 13 |
# | prevalence | the share of sick patients will be different in use | 7 |
# | slice | the model fails for one group of patients | 12 |
#
# Before you write any code, ask yourself two questions about each fault.
#
# 1. If the file had this fault, what would you see in its columns?
# 2. Could sampling error alone make a file with no fault look like that?
#
# Then test for all four faults, even if your first test seems to find one. A file can look odd in a
# way that does no harm.
#
# Two pieces of Python may help. A mask such as `site == "north"` is `True` for some rows, and
# `score[mask]` keeps only those rows. Dates that start with the year can be compared as text, with `<`
# and `>`.
#
# If you are stuck, exercise 14.1 has four hints. The first two are about finding the fault, and the
# last two are about what comes next. In a notebook, `hint("final_case")` shows one more hint each
# time that you call it.
#
# Write your *working*, which means your own code and calculations, in the space below.

# %%
# Your working: test each possible fault. Use as many lines as you need.

# %% [markdown]
# > **End of sitting 1.** You have found a fault, and you can show the evidence for it. When you
# > come back, go on from here. In a notebook, save your work now, and run the chapter again when
# > you come back.

# %% [markdown]
# ## Decide what to tell the clinic
#
# The clinic needs a threshold, a cost and a promise. All three must be right for the patients that
# the clinic will see in use, and those patients may differ from the rows in this file. Three
# questions will guide you.
#
# 1. **Which rows can you trust?** Decide what the fault has spoiled, and what is still good evidence.
# 2. **Which threshold costs least in use?** The brief tells you what each error costs, and who the
#    patients will be.
# 3. **How sure are you of the recall?** You have measured it on a limited number of sick patients.
#
# You may tune and measure on the same rows here. Usually that makes the results look too good,
# because luck helps to choose the threshold. But in these made-up scores one threshold is clearly
# the best, so luck has very little effect. On a real file you should measure out of fold, as in
# chapter 10. That usually gives a slightly higher cost. If you do it here, the exercise accepts
# those answers too.

# %%
# Your working: find the threshold, the cost and the recall to promise.

# %% [markdown]
# Type your four answers into exercise 14.1, and check them. Type the numbers themselves, and not
# the names of your variables. The exercise is above your own code, and a notebook runs from top to
# bottom. So your variables do not exist yet when the exercise runs.
#
# If the answer is wrong and you cannot see why, you can have your steps checked. You give some of
# the counts and rates from your working, such as the number of different patients. They are checked
# in order, and the checking stops at the first one that is wrong. In a notebook, use
# `check_steps("final_case")` for this.
#
# Then write a note for the clinic. At work, the note is the part that people will read. The clinic
# will want to know how much the model saves against the baseline, which is the cost of having no
# model.
#
# Think also about who is missing from your evidence. A promise holds only for patients who are like the
# ones that you measured. If you left any rows out, ask whether such patients will still come to the
# clinic.

# %% [markdown] prompt="clinic_note"
# ### Exercise 14.2: a note for the clinic (in words)
#
# Solve the final case first, and then write the clinic a note about your own file. Write four to
# eight sentences, for a doctor who has not taken this course. Cover these four things.
#
# - **What was wrong with the file.** Give your evidence, and say how you repaired the fault.
# - **What the clinic should do.** Say which patients it should flag.
# - **What to expect.** Give the cost per patient in pounds, with the model and with no model.
#   With no model, the clinic would flag nobody or flag everybody, whichever costs less. The
#   doctor may not know the word "recall", so complete this sentence instead: "On average, we
#   expect it to find at least ... in 100 sick patients."
# - **Which patients this promise does not cover,** and what should be done for them.

# %% exercise="clinic_note"
# Write your answer between the triple quotes.
clinic_note = """

"""

check("clinic_note")

# %% [markdown] given="0.1 0.15"
# ## After you have solved it: let `report` do the calculations
#
# At work, you would let chapter 10's `report` do the tuning and the intervals. Give it only the
# rows that you decided to keep. In this code, a mask called `keep` selects those rows. Also give it
# the two costs and the prevalence from the brief.
#
# ```python
# rows = {"sick": sick[keep], "score": score[keep]}
# report(rows, truth="sick", score="score", cost_fp=30, cost_fn=150, prevalence=0.1)
# ```
#
# Compare the report's figures with yours. The report measures out of fold, so its figures may be a
# little more cautious. If the clinic had time to examine only 15% of its patients, you would also
# add `max_flagged=0.15`.
#
# The report does the calculations, but deciding which rows to trust is still your job.

# %% [markdown]
# ## Another case
#
# You can do exercise 14.1 again with new numbers, which gives you a new brief and a new case
# number. In a notebook, `again("final_case", seed=4)` does this. Put the new case number into
# `case_file`, run your code again, and give your answers under the new brief. The prices and the
# fault may both be different, so look at the evidence again before you reuse your repair.
#
# Try several cases, so that you meet all four faults. In a notebook, the seeds 4, 6 and 13 give you
# the other three faults.
#
# ## Your progress

# %%
progress()

# %% [markdown]
# You have finished the main course. When someone next tells you that a model is 97% accurate, you know
# which questions to ask. To do the same work with the library that most teams use, see
# [the same in scikit-learn](scikit_learn.ipynb).
#
# The chapters after this one are *electives*, which means that they are optional. Take them only if
# you need them. The first is [15. Several labels on one case](15_multilabel.ipynb).

# %% [markdown]
# ## Further reading
#
# - Zech and others (2018), "Variable generalization performance of a deep learning model to detect
#   pneumonia in chest radiographs: a cross-sectional study", *PLOS Medicine*. A real case, in which a
#   model's results depended on the hospital.
# - Mitchell and others (2019), "Model cards for model reporting", *Conference on Fairness,
#   Accountability, and Transparency*. It proposes a short document that says what a model is for,
#   and which people it was tested on.
