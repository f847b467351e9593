# %% [markdown]
# # 13. When the truth is an opinion
#
# A shop asks a language model to read its product reviews. The model finds complaints in a quarter of
# the sentences, and that figure goes into the annual report. But people who read the same sentences
# find complaints in a third of them. The people also disagree with each other.
#
# So far, we have treated the true labels as facts. In this chapter they are opinions, from people or
# from a model. By the end you will be able to:
#
# - measure how far people's labels can be trusted;
# - test a model that labels cases for you, and estimate the true rate from its labels;
# - tell whether one such model is really better than another.
#
# Allow about 85 minutes, in three sittings.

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

from labkit import Counts, bootstrap_interval, difference_interval, estimate_rate, mcnemar_test
from labkit import out_of_fold_threshold, samples, wilson_interval
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, judging, raters, table, uncertainty

run = start("13", profile, seed, sample_size, pictures)

# %% [markdown]
# ## Twenty opinions
#
# Is "The battery lasts a day" a complaint? That depends on who reads it. Two researchers, Hutto and
# Gilbert, took 3,708 sentences from about 300 product reviews. Each sentence was rated by 20 people,
# who are called **raters**. We have the ratings, though we do not have the sentences.
#
# The ratings run from −4 (very unhappy) to 4 (very happy). We count a rating below 0 as a vote for
# "complaint". Complaints are what we are looking for, so they are our *positive* class.

# %%
data = samples.reviews()
votes = data.ratings < 0  # a row for each sentence, and a column for each vote

# %% [markdown]
# > **Predict.** On what share of the sentences do all twenty raters vote the same way?

# %%
predict("unanimous", raters.draw_votes(votes))


# %% [markdown] reveal="unanimous" within="0.08"
# Answer: 57.9%
#
# On all the other sentences, the label depends on which person you ask. Sometimes a rater makes a
# careless mistake, and sometimes a sentence can fairly be read in both ways.

# %% [markdown]
# When a label changes with the person who gives it, we call that **label noise**. The usual remedy is
# to ask several people, and take a **majority vote**. For example, the ratings −1, −1 and 4 give the
# label "complaint", by two votes to one.

# %% [markdown] prompt="majority_labels"
# ### Exercise 13.1: a majority vote (2 points)
#
# Each row holds one sentence's ratings, and the rows are equally long. A rating below 0 is a vote
# for "complaint". Return each sentence's label. A tie gives 0.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `majority_labels(ratings=[[-1, -1, 4], [0, -3, 0]])` is `[1, 0]`.

# %% exercise="majority_labels"
def majority_labels(ratings: list[list[int]]) -> list[int]:
    """Return 1 for each row in which more than half of the ratings are below 0, and else 0."""
    return ...


check("majority_labels")

# %% [markdown]
# ## How well do two raters agree?
#
# To measure label noise with one number, take two votes on the same sentence and see whether they
# agree. This table does that for every pair of votes on every sentence.

# %%
raters.compare_pairs(votes)

# %% [markdown] given="1-0.334"
# A "vote to flag" is a vote for "complaint". The table shows that 0.334 of all votes are for
# "complaint", so the other 0.666 are not. It also shows that two raters agree 0.889 of the time.
# But some of that agreement would happen by chance. Imagine two people who do not read at all, and
# who vote "complaint" at random, as often as the real raters do. They agree when both vote
# "complaint", and also when neither does:
#
# $$\text{both: } 0.334 \times 0.334 = 0.1116$$
#
# $$\text{neither: } 0.666 \times 0.666 = 0.4436$$
#
# So, after rounding, the two guessers agree 0.1116 + 0.4436 = 0.555 of the time.
#
# **Kappa**, from chapter 3, takes this chance agreement away. The top of the fraction is the
# raters' agreement minus the guessers' agreement. The bottom is perfect agreement, which is 1,
# minus the guessers' agreement:
#
# $$\frac{0.889 - 0.555}{1 - 0.555} = 0.75$$
#
# So our raters are three quarters of the way from guessing to perfect agreement. This kind of
# measure is called **inter-rater agreement**. Cohen's kappa is for two raters, and this form for
# many raters is called *Fleiss' kappa*.

# %% [markdown]
# ## Noisy labels limit what you can measure
#
# Most test sets have only one person's label for each case. The model is *marked against* those
# labels, which means that they are treated as the right answers. Whenever that person is wrong, the
# test blames the model.
#
# Suppose that a perfect model flags all 50 true complaints, and the rater overlooks 10 of them. Those
# 10 flags count as false alarms, so the measured precision is only 40/50. Label noise puts a
# **ceiling** on the results: a limit that even a perfect model cannot pass.

# %% [markdown] prompt="perfect_model"
# ### Exercise 13.2: marking a perfect model (2 points)
#
# Of 1,000 sentences, 200 are truly complaints, and a perfect model flags just those. A rater
# overlooks 15% of the complaints, and labels 10% of the other sentences as complaints. Marked
# against this rater, what precision and recall does the model get?

# %% exercise="perfect_model"
perfect_model = {
    "precision": ...,
    "recall": ...,
}

check("perfect_model")

# %% [markdown]
# We can estimate the ceiling for labels that come from one rater. We treat that rater's vote as the
# truth. The ceiling is the result that a perfect model would get against that vote. We have no
# perfect model, so we use the majority vote of the other 19 raters in its place. A group of raters
# who vote like this is called a **panel**.
#
# > **Predict.** What F1 does the majority of 19 people get, when it is marked against the vote of
# > the one rater who is not in the panel?

# %%
predict("ceiling", raters.draw_panels(votes))

# %% [markdown] reveal="ceiling" within="0.03"
# Answer: 0.885
#
# The curve shows the F1 for panels of each size. A panel of three does better than one person, but
# after that, more people add little. Voting removes the careless mistakes of the panel. It cannot
# remove the mistakes of the one rater whose vote counts as the truth.

# %% [markdown]
# Do not expect any model to do much better than a large panel of people does on the same labels. More
# test cases will not raise this ceiling. Only better labels will raise it.
#
# ## A model as judge
#
# People are slow and expensive, so labelling is often given to a language model. A model that is used
# in this way is called a **judge**, and its label for a case is its **verdict**. You may also see the
# name "LLM-as-a-judge", where LLM means large language model.
#
# We asked a small language model, FLAN-T5, about each sentence: "Is this review negative, yes or
# no?" This question is called the **prompt**. The model gives each possible answer a probability,
# and we use the probability of "yes" as its score. For comparison we also have VADER, a program
# that scores a sentence by fixed rules about its words. We use its usual threshold, so a score of
# −0.05 or lower means a complaint.
#
# A judge is a classifier, so we test it like any other. Our truth is the majority of all 20 raters.
# Labels from 20 raters are better than labels from a single rater. So the ceiling is now much
# higher than the F1 that we have just measured.

# %%
labels = votes.sum(axis=1) > 10
judge = data.judge >= 0.5
vader = data.vader <= -0.05

# %%
tested = {"judge": Counts.from_labels(labels, judge)}
tested["VADER"] = Counts.from_labels(labels, vader)
tested["flag all"] = Counts.from_rates(tpr=1, fpr=1, prevalence=labels.mean())
compare(tested, "recall", "fpr", "precision", "f1")

# %% [markdown] given="0.5"
# Both have a higher F1 than the baseline of flagging everything, but both miss many complaints.
#
# Notice that we left the judge's threshold at 0.5, which was the first common mistake in chapter 5.
# Let us try a slightly lower threshold, and also one that is tuned for F1, out of fold. For each, we
# look at F1 and at the share of sentences that the judge flags.

# %%
tuned = out_of_fold_threshold(labels, data.judge, "f1", groups=data.review)
flags = {"at 0.5": judge, "at 0.47": data.judge >= 0.47, "tuned": tuned.flagged}

# %%
f1 = [Counts.from_labels(labels, each).f1 for each in flags.values()]
shares = [each.mean() for each in flags.values()]
table({"judge": flags, "F1": f1, "share flagged": shares}, title=f"True rate: {labels.mean():.3f}")

# %% [markdown] given="0.5"
# Tuning gives a better F1. So tune the threshold if each single verdict matters to you. But the
# shop needs something else, which is the overall rate of complaints. Look at the share flagged. At
# 0.5 it is far below the true rate, which explains the shop's report. At the tuned threshold it is
# far above the true rate. At 0.47 it happens to be close, but we can see that only because we
# already know the true rate.
#
# **The share that a judge flags is not the true rate.** The two are equal only when the misses and the
# false alarms happen to cancel. Giving the judge a million more sentences would not close the gap.

# %% [markdown]
# > **End of sitting 1.** You can measure label noise, and test a judge. When you come back, go on
# > from here. In a notebook, save your work now, and run the chapter again when you come back.

# %% [markdown] given="0.5 0.25 0.75 0.80 0.20"
# ## Estimate the true rate
#
# The shop wants to know the true rate of complaints. We call all of its sentences the **pile**. The
# judge has given a verdict on the whole pile, but people have time to label only a small sample of
# it. We use that sample to check the judge, so we call it the **check**.
#
# We will keep the judge at 0.5, because the method that follows works at any threshold. The idea is
# to split the pile into two parts: the sentences that the judge flagged, and the others. The check
# tells us what share of each part are really complaints, which is that part's true rate. Here is a
# small example.
#
# | | flagged | not flagged |
# |---|---|---|
# | share of the pile | 0.25 | 0.75 |
# | checked | 25 | 75 |
# | true complaints | 20 | 15 |
# | true rate | 0.80 | 0.20 |
#
# Multiply the true rate in each part by that part's share of the pile, and add the two results:
#
# $$0.25 \times 0.80 + 0.75 \times 0.20 = 0.35$$
#
# The first product is for the complaints that the judge caught, and the second is for those that it
# missed. We call the result the **weighted rate**. Statisticians call this method
# *post-stratification*, and it is the simplest form of *prediction-powered inference*.
#
# Now we do the same with the real sentences. We draw a check of 300 at random, and pretend that people
# have labelled only those.

# %%
rng = np.random.default_rng(run.seed)
checked = rng.choice(len(labels), 300, replace=False)  # 300 different row numbers
truth, verdicts = labels[checked], judge[checked]

# %%
rate_if_flagged = truth[verdicts].mean()
rate_if_not = truth[~verdicts].mean()
print(f"true rate: {rate_if_flagged:.3f} if flagged, {rate_if_not:.3f} if not")

# %%
share = judge.mean()  # of the whole pile
weighted = share * rate_if_flagged + (1 - share) * rate_if_not
print(f"share flagged {share:.3f}, weighted rate {weighted:.3f}")

# %% [markdown]
# `estimate_rate` does the same calculation, and adds a 95% interval for the sampling error. Give it the
# true labels of the check, the verdicts on the check, and the verdicts on the whole pile.

# %%
rate = estimate_rate(truth, verdicts, judge)
uncertainty.compare_intervals({"weighted rate": rate}, title=f"True rate: {labels.mean():.3f}")

# %% [markdown]
# ### How to draw the check
#
# There are two good ways to choose the cases that people will label.
#
# - **At random from the whole pile**, as we have just done.
# - **By verdict:** at random from the flagged cases, and at random from the others. Teams often take
#   equal numbers of each, because a random sample holds few flagged cases when flags are rare.
#
# The weighted rate is right for both ways. Its two weights are the share flagged and the share not
# flagged. We measure those shares on the whole pile, so the mix of cases in the check does not
# change them. But the check must include both flagged and unflagged cases. If you read only the
# flagged cases, you learn nothing about the misses. And do not pick the cases that look
# interesting, because they are not typical of the pile.
#
# ## When the pile has another prevalence
#
# Sometimes the check does not come from the pile. Perhaps you checked the judge last year, and a
# faulty product has caused many more complaints since then. The true rate among the flagged cases
# is the judge's precision, and chapter 7 showed that precision changes with prevalence. When the
# pile has more complaints, the share of complaints rises among the flagged cases. It also rises
# among the unflagged cases. So last year's check shows a smaller share of complaints than this
# year's pile has, in both parts. The weighted rate would therefore be too low.
#
# Recall and FPR do not depend on prevalence, so we can try to use those two instead.
#
# > **Predict.** Another judge catches 90% of complaints, and rightly clears 80% of other sentences.
# > It flags 48% of a pile. What share of the pile are complaints?

# %%
predict("true_share")

# %% [markdown] reveal="true_share" within="0.03"
# Answer: 40%
#
# Try it with 1,000 sentences, of which 400 are complaints. The judge flags 90% of the complaints,
# which is 360. It clears 80% of the 600 other sentences, so it flags the other 20%, which is 120.
# That makes 480 flags, which is the 48% in the question. There are only 400 complaints, so this
# judge reports too many.

# %% [markdown]
# To find a formula, think about the two extremes. Suppose that no sentence is a complaint. The judge
# still raises false alarms, so the share that it flags is its FPR. Now suppose that every sentence is a
# complaint. Then the share that it flags is its recall.
#
# Between those two extremes, the share flagged rises in a straight line. Here is the line for our
# judge.

# %%
judging.draw_reported(tested["judge"].recall, tested["judge"].fpr)

# %% [markdown]
# We know the share flagged, and we want the true rate. So find the point on the line whose height
# is the share flagged. The true rate is straight below that point, on the horizontal axis. As a
# formula, this is **Rogan and Gladen's correction**:
#
# $$\text{true rate} = \frac{\text{share flagged} - \text{FPR}}{\text{recall} - \text{FPR}}$$
#
# In words: subtract the FPR from the share flagged, and divide by the distance from the FPR to the
# recall. For example, if the share flagged is halfway between the FPR and the recall, the true rate
# is one half.
#
# For this correction, the check can also be drawn **by true label**. That means that people collect
# some cases that they know are positive, and some that they know are negative. The positives give
# the recall and the negatives give the FPR, and the formula needs nothing else from the check.

# %% [markdown] prompt="true_rate"
# ### Exercise 13.3: correct a judge (2 points)
#
# A judge looks for rude replies from a chatbot. It is checked on replies that people chose by
# their true label. It flags 60 of 80 rude replies, and 15 of 100 polite ones. Next month it flags
# 27% of all replies. Estimate what share of all next month's replies are really rude.

# %% exercise="true_rate"
true_rate = ...

check("true_rate")

# %% [markdown]
# The recall and the FPR come from a check, so both have sampling error. The formula divides by their
# difference, and dividing by a small number makes any error larger.
#
# **Try** moving the true rate down to 5%. Then raise the FPR towards the recall.
#
# **Notice** that the judge reports too few complaints at the start, but too many when the true rate
# is 5%. As you raise the FPR, the judge's line becomes flatter, and the corrected rate varies more
# from one check to another.

# %%
judging.explore_judge(rate=0.33, recall=0.55, fpr=0.10, checked=100)

# %% [markdown]
# ## Which method should you use?
#
# We know the true rate of our pile, so we can test the methods. We draw 2,000 different checks at
# random, and estimate the rate from each. As a baseline we add "labels alone", which ignores the judge
# and takes the share of complaints in the check.

# %%
pile = tested["judge"]
judging.draw_estimates(pile, 300, seed=run.seed)

# %%
judging.compare_estimates(pile, 300, seed=run.seed)

# %% [markdown]
# The "typical error" measures how far an estimate usually is from the truth. To find it, we square
# each error, take the mean, and then take the square root. Its standard name is the *root mean
# squared error*. All three methods are right on average, but the weighted rate has the smallest
# error. It is only a little better than the labels alone, because our judge is weak. A better judge
# would help more.
#
# Rogan and Gladen's correction has about twice the error of the weighted rate. With a judge as weak
# as ours, it is even worse than ignoring the judge. With a good judge, the correction beats the
# labels alone. But **for a check from the pile itself, the weighted rate is still better**.
#
# > **Predict.** Now we draw each check by verdict, with 150 flagged sentences and 150 others. Which of
# > the three methods are still right on average?

# %%
predict("by_verdict", judging.draw_estimates(pile, 300, by_verdict=True, seed=run.seed))

# %% [markdown] reveal="by_verdict"
# - [ ] All three
# - [x] Only the weighted rate
# - [ ] Only Rogan and Gladen's correction
# - [ ] The weighted rate and the correction
#
# Flagged sentences are half of this check, but only a quarter of the pile. So the check holds too many
# complaints, and the labels alone give too high a rate.
#
# A complaint is more likely to be in this check if the judge flagged it, so the recall looks too
# high. A sentence that is not a complaint is also more likely to be in the check if it was flagged,
# so the FPR looks too high as well. The correction subtracts the FPR from the share flagged. This
# FPR is so high that it is nearly equal to the share flagged. So the correction reports almost no
# complaints. Only the weighted rate is unharmed.

# %% [markdown]
# So before you choose a method, always ask how the checked cases were chosen. The summary at the end of
# this chapter has a table that matches each kind of check to its method.

# %% [markdown]
# > **End of sitting 2.** You can draw a check, and estimate the true rate from it. When you come
# > back, go on from here. In a notebook, save your work now, and run the chapter again when you
# > come back.

# %% [markdown]
# ## Rows that come in groups
#
# The intervals in chapter 9 assume that the cases are **independent**, which means that one case tells
# you nothing about another. Our sentences are not independent, because an angry customer writes many
# angry sentences in the same review.
#
# This matters when we use these reviews to learn about all the shop's customers. The remedy is to keep
# each review together. With `groups`, the bootstrap resamples whole reviews in place of single
# sentences. This is called a **cluster bootstrap**.
#
# > **Predict.** A review has about 12 sentences. How much wider is the interval for the rate of
# > complaints, when we resample whole reviews?

# %%
by_review = bootstrap_interval(labels, judge, "prevalence", threshold=0.5, groups=data.review)
by_sentence = wilson_interval(labels.sum(), len(labels))
both = {"by sentence": by_sentence, "by review": by_review}
predict("by_review", uncertainty.compare_intervals(both))


# %% [markdown] reveal="by_review"
# - [ ] No wider
# - [x] About twice as wide
# - [ ] About four times as wide
# - [ ] About twelve times as wide
#
# The width of a bootstrap interval varies from run to run, but on average this one is a little more
# than twice as wide. (The table shows just one run.)
#
# Having fewer cases also makes an interval wider. With a quarter as many independent sentences, an
# interval would be twice as wide. The interval by review is a little more than twice as wide. To
# get that width from independent sentences, we would use a little less than a quarter as many, or
# about a fifth. So our 3,708 sentences tell us only as much about the rate as about 760 independent
# sentences would. That number is called the **effective sample size**.

# %% [markdown]
# `estimate_rate` can handle groups too. Give it `groups` for the checked rows, and `all_groups` for
# the rows of the whole pile.
#
# ## Is one judge better than another?
#
# Suppose that two judges, A and B, label the same cases. A case that both get right cannot tell us
# which judge is better, and nor can a case that both get wrong. So we count only the cases that one
# judge gets right and the other gets wrong.

# %% [markdown] prompt="only_one_right"
# ### Exercise 13.4: where two judges disagree (2 points)
#
# The three lists hold 0s and 1s for the same cases. Count the cases that only A gets right, and
# those that only B gets right. Return the two counts, A's first.
#
# You may use NumPy and all that has been taught so far, but not `mcnemar_test`.
#
# For example, `only_one_right(y_true=[1, 0, 1, 0, 1], pred_a=[1, 0, 0, 0, 0], pred_b=[0, 1, 1, 0,
# 0])` is `(2, 1)`.

# %% exercise="only_one_right"
def only_one_right(y_true: list[int], pred_a: list[int], pred_b: list[int]) -> tuple[int, int]:
    """Return how many cases only A gets right, and how many only B does."""
    return ...


check("only_one_right")

# %% [markdown]
# When only one judge gets a case right, we say that this judge *wins* the case. If the two judges
# are equally accurate, A and B are equally likely to win each such case. It is like tossing a fair
# coin. Count each judge's wins, and see how far one judge is ahead. **McNemar's test** asks how
# often a fair coin would give either judge a lead at least that large. That probability is the
# p-value.
#
# Suppose that A wins five of these cases and B wins one. That is like six tosses of a coin. Each
# toss has two results, so the tosses can turn out in 2 × 2 × 2 × 2 × 2 × 2 = 64 ways, all equally
# likely. We count the ways that are at least as uneven.
#
# | split | ways | why |
# |---|---|---|
# | A wins 6 to 0 | 1 | A must win every toss |
# | A wins 5 to 1 | 6 | B's win can be any of the six |
# | B wins 5 to 1 | 6 | A's win can be any of the six |
# | B wins 6 to 0 | 1 | B must win every toss |
#
# The p-value is (1 + 6 + 6 + 1) / 64 = 0.219. A fair coin often gives such a split, so it is weak
# evidence that A is better.
#
# > **Predict.** On 1,000 cases, A's accuracy is 91% and B's is 90%. There are 15 cases that only A
# > gets right, and 5 that only B gets right. How often would a fair coin give a split at least that
# > uneven?

# %%
predict("fifteen_to_five", judging.draw_tosses(15, 5))

# %% [markdown] reveal="fifteen_to_five"
# - [ ] About 1 time in 2
# - [ ] About 1 time in 5
# - [x] About 1 time in 25
# - [ ] About 1 time in 1,000
#
# The p-value is 0.0414. So a lead of one *percentage point*, such as 91% against 90%, can be more
# than sampling error, if the two judges seldom disagree. The other 980 cases play no part in the
# test.

# %% [markdown] prompt="new_prompt"
# ### Exercise 13.5: McNemar's test by hand (2 points)
#
# You reword a judge's prompt, and try both versions on 200 sentences. There are 172 sentences
# that both get right, and 20 that both get wrong. Only the new version is right on 7, and only
# the old version is right on 1. What is McNemar's p-value? Is it below 0.05 (`True` or `False`)?

# %% exercise="new_prompt"
new_prompt = {
    "p_value": ...,
    "below_5_percent": ...,
}

check("new_prompt")

# %% [markdown]
# Now we compare our judge with VADER. The sentences come in reviews, so we pass `groups`. The test
# then tosses one coin for each review, and not one for each sentence. Each review has two results:
# the judge's number of right answers, and VADER's. If the judge and VADER are equally accurate, the
# better result is equally likely to belong to either of them. So imagine that we toss a coin for
# each review, and swap that review's two results if the coin shows heads. After the swaps, add up
# the judge's right answers over all the reviews, and do the same for VADER. Find the difference
# between the two totals. Now imagine doing the tosses and the swaps many times. The p-value says
# how often that difference is at least as large as the real difference.

# %%
result = mcnemar_test(labels, judge, vader, groups=data.review)
print(f"only the judge is right on {result.only_a}")
print(f"only VADER is right on {result.only_b}")
print(f"p = {result.p_value:.3f}")

# %% [markdown]
# The p-value is small, so sampling error is unlikely to explain the judge's lead at these thresholds.
# McNemar's test compares only accuracy. For F1 or any other metric, use `difference_interval`.

# %%
gap = difference_interval(labels, judge, vader, "f1", groups=data.review)
uncertainty.compare_intervals({"judge - VADER": gap}, title="Difference in F1")

# %% [markdown] given="0.5"
# The whole interval is above zero, so the judge has the better F1 too.
#
# ## Common mistakes
#
# - **Aiming for an F1 of 1.** First find out what people get on the same labels.
# - **Trusting a majority too much.** Voting removes careless mistakes, but it cannot remove a bias that
#   all the raters share.
# - **Leaving a judge's threshold at 0.5.** A judge is a classifier, so its threshold is your choice.
# - **Reporting the share flagged as the true rate.** Draw a check. Draw a new one when the cases
#   change, or when you change the judge's prompt.
# - **Measuring recall and FPR on a check that was drawn by verdict.** Both will be wrong.
# - **Treating rows that come in groups as independent.** Your intervals will be too narrow.
#
# ## Summary
#
# Measure the agreement between raters before you trust their labels, and test a judge before you trust
# its verdicts. To compare two judges on the same cases, use McNemar's test or `difference_interval`.
#
# To estimate the true rate, choose the method from the way that the check was drawn.
#
# | the checked cases were drawn | use |
# |---|---|
# | at random from the pile | the weighted rate, `estimate_rate` |
# | by verdict from the pile | the weighted rate, `estimate_rate` |
# | by true label, or at random from a pile with another prevalence | Rogan and Gladen's correction |
#
# The correction assumes that the judge's recall and FPR are the same in the pile as in the check. If
# you can label some cases from the pile itself, that is safer.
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
# ## Your progress
#
# Here are your points for this chapter. In a notebook, run this again whenever you like.

# %%
progress()

# %% [markdown]
# In the next chapter you will investigate a file of predictions, and nobody will tell you what is
# wrong with it. Next: [14. A final case](14_final_case.ipynb).

# %% [markdown]
# ## Optional: an old check and a new pile
#
# Here is a real example of the situation that Rogan and Gladen's correction is made for. The first 99
# reviews are much angrier than the others. We treat them as a new pile, and use the other reviews as an
# old check. `compare_rates` shows the share flagged and both estimates, each with its interval.

# %%
new = data.review <= 99
old = ~new
print(f"The true rate in the new pile: {labels[new].mean():.3f}")

# %%
judging.compare_rates(
    labels[old], judge[old], judge[new], groups=data.review[old], new_groups=data.review[new]
)

# %% [markdown]
# The weighted rate is far too low, as we expected, because the check has a lower prevalence than
# the pile. The corrected rate is closer, but it is too high, and the true rate is near the low end
# of its interval. To see why, we compare the judge's recall and FPR on the two sets of reviews.

# %%
parts = {"old": Counts.from_labels(labels[old], judge[old])}
parts["new"] = Counts.from_labels(labels[new], judge[new])
compare(parts, "prevalence", "recall", "fpr")

# %% [markdown]
# The judge's recall is higher in the angrier reviews. The correction raises the estimate to include
# the complaints that the judge misses. The judge missed fewer than the correction assumed, so the
# estimate was raised too far. When complaints become more common, they often look different too, so
# the judge's recall changes. An interval covers only sampling error, and does not include such a
# change.
#
# The formula can even give a rate below 0 or above 1. That is a sign of sampling error in a small
# check, or of a judge whose recall and FPR have changed. `compare_rates` shows a rate below 0 as 0,
# and a rate above 1 as 1.

# %% [markdown] given="0.5"
# ## Optional: the same tools in a clinic
#
# Rogan and Gladen made their correction for medical tests. In medicine, recall is called sensitivity,
# and specificity is 1 − FPR. So you will often see the same formula written like this:
#
# $$\frac{\text{share flagged} + \text{specificity} - 1}{\text{sensitivity} + \text{specificity} - 1}$$
#
# McNemar's test is common in medicine too. Here it compares our two thyroid models, each with a
# threshold of 0.5.

# %%
t3, tsh = samples.thyroid("T3"), samples.thyroid("TSH")
result = mcnemar_test(t3.labels, t3.scores >= 0.5, tsh.scores >= 0.5)
print(f"only T3 is right on {result.only_a}")
print(f"only TSH is right on {result.only_b}")
print(f"p = {result.p_value:.9f}")

# %% [markdown]
# The two models disagree about only 87 patients, and the TSH model is right about 70 of them. A fair
# coin would almost never give that split. But remember that this test treats a miss and a false alarm
# as equally bad, which no clinic does.

# %% [markdown]
# ## Further reading
#
# - Northcutt, Athalye and Mueller (2021), "Pervasive label errors in test sets destabilize machine
#   learning benchmarks", *NeurIPS Datasets and Benchmarks Track*. It finds wrong labels in ten
#   well-known test sets.
# - Rogan and Gladen (1978), "Estimating prevalence from the results of a screening test", *American
#   Journal of Epidemiology*. The correction, in six pages.
# - Dietterich (1998), "Approximate statistical tests for comparing supervised classification learning
#   algorithms", *Neural Computation*. It tries McNemar's test beside others, to see which can be
#   trusted.
