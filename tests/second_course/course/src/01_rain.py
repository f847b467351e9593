# %% [markdown]
# # 1. Rain

# %% tags=["setup"]

# %% tags=["parameters"]
profile = None

# %%
import numpy as np

from labkit import check, progress, start

run = start("01", profile)

# %%
days = np.loadtxt("data/rain.csv", delimiter=",", skiprows=1)
print(len(days), "days")

# %% exercise="dry_share"

# %% exercise="wet_days"

# %%
progress()
