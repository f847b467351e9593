"""A language model as judge. Only `rebuild.py --judge` needs it, with torch and transformers."""

from collections.abc import Sequence

import numpy as np
import torch  # type: ignore[import-not-found]
from numpy.typing import NDArray
from tqdm import trange
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer  # type: ignore[import-not-found]

MODEL = "google/flan-t5-base"
PROMPT = "Review: {sentence}\nIs this review negative, yes or no?"
BATCH = 32


def chance_of_yes(sentences: Sequence[str]) -> NDArray[np.float64]:
    """For each sentence, P(yes) / (P(yes) + P(no)) for the first word of the model's answer."""
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL, dtype=torch.float32).eval()
    prompts = [PROMPT.format(sentence=sentence) for sentence in sentences]
    # Each of the two words is a single token, so each comes as a list of one ID.
    [yes_id], [no_id] = tokenizer(["yes", "no"], add_special_tokens=False).input_ids

    # A batch is padded to its longest prompt. Sort the prompts by length, to keep padding short.
    lengths = [len(tokens) for tokens in tokenizer(prompts).input_ids]
    order = np.argsort(lengths, kind="stable")
    scores = np.empty(len(prompts))
    for first in trange(0, len(order), BATCH):
        rows = order[first : first + BATCH]
        batch = tokenizer([prompts[row] for row in rows], padding=True, return_tensors="pt")
        start = torch.full((len(rows), 1), model.config.decoder_start_token_id)
        with torch.inference_mode():
            logits = model(**batch, decoder_input_ids=start, use_cache=False).logits[:, 0]
        log_odds_of_yes = (logits[:, yes_id] - logits[:, no_id]).double()
        scores[rows] = torch.sigmoid(log_odds_of_yes).numpy()
    return scores
