"""A stand-in for Colab's own package. Its cloud is the folder that MOCK_COLAB names.

In that folder, `drive/` is the learner's Drive and `chapter.ipynb` is the open notebook. The file
`reply` holds what the learner does in Google's window: "allow", "refuse" or "wait".
"""
