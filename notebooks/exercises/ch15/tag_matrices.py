"""Random matrices of tags, which the chapter's exercises share."""

from random import Random

TagMatrix = list[list[int]]


def draw_tags(rng: Random, size: int) -> tuple[TagMatrix, TagMatrix]:
    """True and predicted tags for `size` cases. Some cases have no tags."""
    n_tags = rng.randint(2, 5)
    truth, predicted = [], []
    for _ in range(size):
        row = [int(rng.random() < 0.4) for _ in range(n_tags)]
        truth.append(row)
        predicted.append([1 - cell if rng.random() < 0.25 else cell for cell in row])
    return truth, predicted
