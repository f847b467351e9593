# %% [markdown] given="0.95"
# # 8. Calibration
#
# A surgeon will operate if the chance of a tumour is at least 90%. The hospital's model has a fine
# AUC, and for this patient it says 0.95, so she operates. A year later someone counts. Of all the
# patients who scored about 0.95, only six in ten had a tumour.
#
# So far we have only sorted scores and cut them. Now we ask whether to believe them. By the end of
# this chapter you will be able to:
#
# - check whether scores are probabilities, with a diagram and two losses;
# - get a threshold straight from the costs, and say when that is safe;
# - test the advice that a rare class should be given more weight;
# - repair scores that cannot be believed.
#
# Allow about 40 minutes.

# %% tags=["setup"]
from importlib.util import find_spec

if not find_spec("labkit"):
    remedy = "run `pip install .` in the course's folder, or on Colab use the Colab edition"
    raise SystemExit(f"labkit is missing: {remedy}.")

# %% tags=["parameters"]
profile = None  # "local", "colab" or "termux"; None detects it
seed = 0  # for simulations
sample_size = None  # cases in a simulation; None lets the profile choose
pictures = None  # True for pictures, False for text; None lets the profile choose

# %%
from math import log

from labkit import Counts, calibration_curve, roc_auc_score, samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import calibration, table

run = start("08", profile, seed, sample_size, pictures)

# %% [markdown]
# ## Three forecasters
#
# Here are ten bright mornings and ten grey ones. It went on to rain on two of the bright days and
# eight of the grey. Each morning, three forecasters gave the chance of rain. Ann is careful, Bob is
# sure of himself, and Cy never looks out of the window.

# %% label="forecasts"
rained = [1] * 2 + [0] * 8 + [1] * 8 + [0] * 2
ann, bob, cy = [0.2] * 10 + [0.8] * 10, [0.01] * 10 + [0.99] * 10, [0.5] * 20
forecasts = {"Ann": ann, "Bob": bob, "Cy": cy}

# %% [markdown]
# When Ann says 0.8, it rains on 8 days in 10. When Bob says 0.99, it rains on the same 8 days in 10.
#
# Scores are **calibrated** if, among the cases that score about $p$, a share of about $p$ are
# positive. Ann is calibrated and Bob is not. Cy is calibrated too: he says 0.5, and it rains on half
# the days.
#
# > **Predict.** Who has the highest AUC?

# %%
aucs = [roc_auc_score(rained, said) for said in forecasts.values()]
predict("best_auc", table({"": forecasts, "AUC": aucs}))

# %% [markdown] reveal="best_auc"
# - [ ] Ann alone
# - [ ] Bob alone
# - [x] Ann and Bob
# - [ ] Ann and Cy
#
# Ann and Bob both put every grey day above every bright one, and order is all that AUC sees. So
# **ranking and calibration are separate qualities**. Bob has one, Cy has the other, and we want both.

# %% [markdown]
# ## The reliability diagram
#
# A model rarely gives the same score twice, so we sort the cases into **bins** of similar score.
# For each bin we set the mean score beside the share that are positive. Here is a simulated model
# that is calibrated by construction, in five bins of equal width.

# %%
truth, chances = samples.simulate(run.sample_size, prevalence=0.3, seed=run.seed)
happened, said = calibration_curve(truth, chances, n_bins=5)
table({"mean score": said, "share positive": happened})

# %% [markdown] given="0.5*0.5"
# Plot the second column against the first and you have a **reliability diagram**. A calibrated
# model follows the diagonal, apart from the luck of the sample. Our figures use ten bins with
# equal *numbers of cases*, so that no point rests on a handful.
#
# Now spoil the scores in two ways. Squaring lowers them, so that 0.5 becomes 0.25, and a square root
# raises them.

# %%
versions = {"as given": chances, "squared": chances**2, "square root": chances**0.5}
calibration.draw_reliability(truth, versions)

# %% [markdown]
# After squaring, the same cases are positive, and their points have slid to the left. **Above the
# diagonal, scores are too low; below it, they are too high.** Neither change alters the order, so
# all three versions have the same ROC curve and the same PR curve.

# %% [markdown] prompt="reliability_by_hand"
# ### Exercise 8.1: two points of a reliability diagram (2 points)
#
# Put these ten cases into two bins: scores below 0.5, and scores above it.
#
# - The positives scored 0.2, 0.4, 0.6, 0.9 and 0.9.
# - The negatives scored 0.1, 0.1, 0.2, 0.2 and 0.8.
#
# Give each bin's point as `[mean score, share that are positive]`. Then say whether the scores in
# the low bin are `"too high"` or `"too low"`.

# %% exercise="reliability_by_hand"
reliability_by_hand = {
    "low_bin": ...,
    "high_bin": ...,
    "low_scores_are": ...,  # in quotes
}

check("reliability_by_hand")

# %% [markdown]
# ## Two ways to judge a forecast
#
# To get one number, charge each forecast for its distance from what happened, and take the mean.
# Such a number is a **loss**: lower is better. With $y$ as 1 or 0, the **Brier score** charges the
# squared gap.
#
# $$\text{Brier} = \text{mean of } (p - y)^2$$
#
# Ann leans the right way on 16 days, with a gap of 0.2. On the other 4 her gap is 0.8. Her Brier
# score is (16 × 0.2 × 0.2 + 4 × 0.8 × 0.8)/20 = 0.160.
#
# **Log loss** looks at the probability that was given to what happened: $p$ if it rained, and
# $1 - p$ if it did not.
#
# $$\text{log loss} = \text{mean of}$$
#
# $$-\ln(\text{probability given to the truth})$$
#
# Here ln is the natural logarithm, so the charge is 0 for a probability of 1, and grows as the
# probability falls. Ann gave the truth 0.8 on 16 days, and 0.2 on the other 4.

# %%
round((16 * -log(0.8) + 4 * -log(0.2)) / 20, 3)

# %% [markdown]
# The functions are `brier_score_loss` and `log_loss`. `compare_probabilities` calls both, and shows
# each forecaster's mean score too.
#
# > **Predict.** Bob knows something about the weather, and Cy knows nothing. On which of the two
# > losses does Bob beat Cy?

# %%
charged = calibration.compare_probabilities(rained, forecasts)
predict("bob_or_cy", charged, calibration.draw_losses(chance=0.8))


# %% [markdown] reveal="bob_or_cy" cites="forecasts"
# - [ ] On both of them
# - [x] On Brier alone
# - [ ] On log loss alone
# - [ ] On neither
#
# Bob beats Cy on the Brier score, and loses badly on log loss. Four times he gave the truth a chance
# of 0.01. The Brier score never charges more than 1 for a case, but log loss has no ceiling. Choose
# log loss if false certainty is what you fear, and the Brier score if a few wrong labels should not
# rule the result. The second plot shows what each charges on average, when the real chance is 0.8.

# %% [markdown] given="0.8"
# Both losses can be trusted. If the real chance is 0.8, the forecast with the lowest mean loss is
# 0.8: it never pays to sound more sure, or less. Such a loss is called **proper**.
#
# Neither measures calibration alone. Ann and Cy are both calibrated, and Ann wins because she also
# tells the days apart. Cy, who always says the prevalence, is the baseline for both losses.

# %% [markdown] prompt="my_brier"
# ### Exercise 8.2: the Brier score (2 points)
#
# `y_true` holds 1 for a positive and 0 for a negative, and `y_prob` each case's probability of
# being positive. There is at least one case.
#
# You may use NumPy and all that has been taught so far, but not `brier_score_loss`.
#
# For example, `my_brier(y_true=[1, 0, 0, 1], y_prob=[0.5, 0.5, 0.0, 0.0])` is `0.375`.

# %% exercise="my_brier"
def my_brier(y_true: list[int], y_prob: list[float]) -> float:
    """Return the Brier score of these probabilities."""
    return ...


check("my_brier")


# %% [markdown] prompt="my_log_loss"
# ### Exercise 8.3: log loss (2 points)
#
# The arguments are as for the Brier score. Use the natural logarithm, `log` from `math`. The
# logarithm of 0 is not a number, so if the outcome that happened was given a probability below
# `1e-9`, use `1e-9` in its place.
#
# You may use NumPy and all that has been taught so far, but not `log_loss`.
#
# For example, `my_log_loss(y_true=[1, 0], y_prob=[0.8, 0.4])` is about `0.366985`.

# %% exercise="my_log_loss"
def my_log_loss(y_true: list[int], y_prob: list[float]) -> float:
    """Return the log loss, counting no outcome as less likely than 1e-9."""
    return ...


check("my_log_loss")

# %% [markdown]
# ## A threshold without tuning
#
# In chapter 5 we searched for the cheapest threshold. With calibrated scores we can work it out.
#
# Say that a false alarm costs 1 and a miss costs 9. A case has a 20% chance of being positive, so it
# is probably negative. Should you flag it? Imagine 100 such cases, all treated alike.

# %%
flag, clear = Counts(tp=20, fp=80, fn=0, tn=0), Counts(tp=0, fp=0, fn=20, tn=80)
table({"": ["flag", "clear"], "cost": [c.cost(cost_fp=1, cost_fn=9) for c in (flag, clear)]})

# %% [markdown] given="0.5"
# Flag it: 80 cheap errors cost less than 20 costly ones. In general, flagging a case with chance
# $p$ costs $(1 - p) \times c_{FP}$ on average, and clearing it costs $p \times c_{FN}$. Flagging is
# at least as cheap when
#
# $$p \ge \frac{c_{FP}}{c_{FP} + c_{FN}}$$
#
# Here that is 1/(1 + 9) = 0.1. The usual 0.5 is this formula with equal costs. Let us try it on
# the three versions of our simulated scores, beside a threshold tuned out of fold.

# %%
calibration.compare_costs(truth, versions, cost_fp=1, cost_fn=9)

# %% [markdown]
# Tuning does not care how the scores are bent, since it needs only their order. The formula is about
# as good without looking at one label, but only for the scores as given. It holds when:
#
# - the scores are calibrated, **for the population in which you use them**. Prevalence is not in the
#   formula because it is already in the score, and a model that moves to another town takes the old
#   prevalence with it;
# - every false alarm costs the same, every miss costs the same, and right decisions cost nothing.

# %% [markdown] prompt="break_even_thresholds"
# ### Exercise 8.4: thresholds without tuning (2 points)
#
# Both of these models are calibrated. Give the cheapest threshold for each.
#
# - `"engine"` flags engines that may fail. A needless inspection costs £300, and a missed failure
#   £1,200.
# - `"spam"` flags mail for deletion. Losing one real email is as bad as letting 15 spam emails
#   through. Four emails in ten are spam.

# %% exercise="break_even_thresholds"
break_even_thresholds = {
    "engine": ...,
    "spam": ...,
}

check("break_even_thresholds")

# %% [markdown] given="0.8 0.5"
# ## Bend the scores yourself
#
# The **odds** of a probability $p$ are $p / (1 - p)$, so 0.8 is odds of 4 to 1. The explorer takes
# a calibrated model and bends its odds in two ways. A *factor* pushes every score up or
# down. *Boldness* raises them to a power: above 1 the scores head for 0 and 1 like Bob's, and below
# 1 they gather near 0.5 like Cy's.
#
# **Try** sliding the factor from 5 back to 1, until the two marked costs meet. Then take boldness to
# each end.
#
# **Notice** what never moves: the AUC, and the height of the cheapest point. Bending loses no
# information. It only moves the best threshold away from where the formula looks for it.

# %%
calibration.explore_bending(odds_factor=5, boldness=1.0, cost_fn=4)

# %% [markdown] given="0.5"
# ## Real patients
#
# The T3 model flags almost nobody at 0.5, and has looked foolish for it since chapter 0. Perhaps its
# scores are too low.
#
# > **Predict.** The riskiest tenth of the patients score only 21% on average. What share of them
# > are sick?

# %%
t3, tsh = samples.thyroid("T3"), samples.thyroid("TSH")
predict("riskiest_tenth", calibration.draw_reliability(t3.labels, {"T3 model": t3.scores}))

# %% [markdown] reveal="riskiest_tenth" within="0.05"
# Answer: 24%
#
# So the scores are not much too low. All the points stay within a few percentage points of the
# diagonal. The model rarely says "more likely than not" because, on this evidence, that is rarely
# true. The main fault was in the threshold. (That top bin is wide, and chapter 10 finds a gap
# inside it.)

# %% [markdown]
# ## Does reweighting give better probabilities?
#
# Our model is trained by making its log loss as small as it can. Tutorials often advise changing
# that loss when a class is rare.
#
# - **Class weights** count each positive several times. `"balanced"` gives the two classes the same
#   total weight, which here counts each sick patient about 20 times.
# - **Focal loss** turns down the cases that are already easy. It multiplies each case's log loss by
#   $(1 - q)^{\gamma}$, where $q$ is the probability given to the truth. The usual $\gamma$ is 2.
#
# The claim is that the model then stops neglecting the rare class, and gives better probabilities.
# Let us train all three side by side, and score them out of fold.

# %%
losses = {"plain": {}, "weighted": {"class_weight": "balanced"}, "focal": {"focal_gamma": 2}}
train = samples.out_of_fold_scores
models = {name: train(t3.features, t3.labels, **loss) for name, loss in losses.items()}
baseline = {"baseline": [t3.labels.mean()] * len(t3.labels)}

# %% [markdown]
# > **Predict.** The baseline gives every patient the prevalence. Which of the three T3 models have
# > a better Brier score than that?

# %% label="t3_losses"
tsh_models = {name: train(tsh.features, tsh.labels, **loss) for name, loss in losses.items()}
on_t3 = calibration.compare_probabilities(t3.labels, baseline | models, title="T3")
on_tsh = calibration.compare_probabilities(tsh.labels, tsh_models, title="TSH")
predict("reweighted", on_t3, calibration.draw_reliability(t3.labels, models), on_tsh)

# %% [markdown] reveal="reweighted" given="0.5"
# - [x] Plain alone
# - [ ] Plain and focal
# - [ ] Weighted and focal
# - [ ] All three
#
# Both remedies are **worse than the baseline**, on both losses. The weighted model's mean score is
# 0.386, in a clinic where 0.048 of the patients are sick. It was told that half of all patients are
# sick, and it believed us. Focal loss earns little for being sure, so its scores move towards 0.5.
#
# One model is thin evidence, so the last table tries TSH. There the remedies roughly double both
# losses. On these patients **reweighting made the probabilities much worse, and left the AUC almost
# where it was**.

# %% [markdown] given="0.5"
# ## Does it give better decisions?
#
# Here is each model's F1 at 0.5, and then at a threshold tuned out of fold.

# %%
calibration.compare_f1(t3.labels, models, title="T3")

# %% [markdown]
# The first column is where the advice comes from: weighting lifts F1 from 0.013 to 0.206. But the
# plain model reaches 0.373 just by moving its threshold (less than in chapter 1, which tuned in
# sample), and the tuned weighted model only 0.323. Focal loss gets 0.378, next to no change. Now the
# same for TSH.

# %%
calibration.compare_f1(tsh.labels, tsh_models, title="TSH")


# %% [markdown]
# This time weighting is a little ahead on tuned F1, 0.722 against 0.708, where before it was behind.
# With 151 positives, so small a lead can be luck.
#
# So on these patients **reweighting gave no steady gain in tuned F1**. Most of what class weights
# did, a lower threshold does too. Other models may differ: focal loss was designed for deep networks,
# which tend to be too sure of themselves. Measure it, and always against a plain model with a tuned
# threshold.

# %% [markdown] prompt="undo_weighting"
# ### Exercise 8.5: undo a class weight (2 points)
#
# In theory, training with each positive counted `weight` times multiplies a model's odds by
# `weight`. Undo that: turn the score into odds, correct them, and turn them back into a
# probability. A score may be exactly 0 or 1, and then it stays as it is.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `undo_weighting(score=0.75, weight=12)` is `0.2`.

# %% exercise="undo_weighting"
def undo_weighting(score: float, weight: float) -> float:
    """Return the probability whose odds are `weight` times smaller than the score's."""
    return ...


check("undo_weighting")

# %% [markdown]
# ## Repairing the scores
#
# If the order is good and the values are wrong, bend them back. **Platt scaling** trains a second,
# tiny logistic regression, whose one feature is the logarithm of the score's odds. It learns two
# numbers, and you have met both in the explorer: a factor and a boldness.
#
# That is training, so it must not be judged on the cases that it learnt from. `platt_scale` works
# out of fold.

# %%
bent = ["weighted", "focal"]
repaired = {f"{name} + Platt": samples.platt_scale(t3.labels, models[name]) for name in bent}
calibration.compare_probabilities(t3.labels, baseline | models | repaired, title="T3")

# %%
calibration.compare_costs(t3.labels, baseline | models | repaired, cost_fp=1, cost_fn=9)

# %% [markdown] given="0.5"
# The mean score is back at the prevalence, and both models beat the baseline again. Flagging at 0.1
# cost 2,723 with the weighted scores, twice the cost of flagging nobody. After the repair it
# costs 924. Tuning still saves up to a tenth: real scores are only ever roughly calibrated.
#
# The repair did not improve the ranking, and cannot. AUC shifts in the third decimal only because
# each fold's scores are bent a little differently.
#
# ## Common mistakes
#
# - **Reading a score as a probability because it lies between 0 and 1.** Draw the diagram first.
# - **Admiring a small Brier score.** When positives are rare, the baseline's is small too.
# - **Comparing a weighted and a plain model at 0.5.** That mostly compares two thresholds.
# - **Weighting the classes by cost, and then using the cost formula.** That counts the costs twice.
# - **Trusting a bin of a dozen cases.** Its share of positives is mostly luck.
#
# ## Summary
#
# | tool | the question it answers |
# |---|---|
# | AUC | Are the cases in the right order? |
# | reliability diagram | Does a score of p come true a share p of the time? |
# | Brier score | How close are the probabilities to what happened? |
# | log loss | The same, with no mercy for false certainty |
# | Platt scaling | What should these scores have been? |
#
# Train for honest probabilities, and put the costs in the threshold: $c_{FP} / (c_{FP} + c_{FN})$ if
# the scores are calibrated, and a tuned one if they are not.
#
# ## Quiz
#
# Your first answer to each question is the one that counts, until you take the quiz again.

# %%
quiz()

# %% [markdown]
# ## Flashcards
#
# Say your answer before you turn a card over.

# %%
flashcards()

# %% [markdown]
# ## Your score
#
# Run this again whenever you like.

# %%
progress()

# %% [markdown] cites="t3_losses"
# The weighted T3 model's AUC was 0.770, and the plain one's 0.765. Is that a difference, or luck?
# Next: [9. How sure are you?](09_uncertainty.ipynb)
