# %% [markdown]
# # 50. Warnings of frost
#
# A vineyard covers its vines whenever the forecast warns of frost. A false alarm wastes a night's
# work, and a miss can lose the crop. In this chapter you will measure both kinds of error, on a
# made-up month of forecasts. It uses the words of [chapter 0](00_confusion_matrix.ipynb).

# %% tags=["setup"]

# %% tags=["parameters"]
profile = None  # "local", "colab" or "termux"; None detects it
seed = 0  # for simulations
sample_size = None  # cases in a simulation; None lets the profile choose
pictures = None  # True for pictures, False for text; None lets the profile choose

# %%
import numpy as np

from labkit import Counts, again, check, hint, predict, progress, quiz, solution, start

run = start("50", profile, seed, sample_size, pictures)  # "50" is this chapter's number

# %% [markdown]
# ## A month of forecasts
#
# The file has one row for each night. In the column `frost`, 1 means that there was a frost. In the
# column `forecast`, 1 means that there was a warning.

# %%
nights = np.genfromtxt("data/frost.csv", delimiter=",", names=True, dtype=int)
print(len(nights), "nights, and", nights["frost"].sum(), "of them had a frost")

# %% [markdown]
# > **Predict.** The forecast is wrong on a quarter of the nights. What share of the frosts does it
# > miss?

# %%
predict("frosts_missed", Counts.from_labels(nights["frost"], nights["forecast"]))

# %% [markdown] reveal="frosts_missed"
# - [ ] An eighth
# - [ ] A quarter
# - [x] A third
#
# It misses 3 of the 9 frosts. The quarter is a share of all the nights, and most nights are mild.

# %% [markdown]
# ## What the errors cost

# %% exercise="miss_rate"

# %% exercise="frost_bill"

# %% exercise="frost_advice"

# %% [markdown]
# ## Quiz

# %%
quiz()

# %% [markdown]
# ## Your progress

# %%
progress()
