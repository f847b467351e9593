"""The rated review sentences in VADER's source archive. The sentences are read, and not kept."""

import csv
import json
import runpy
import tarfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

PACKAGE = "vaderSentiment-3.3.2"
STUDY = f"{PACKAGE}/additional_resources/hutto_ICWSM_2014.tar.gz"
VADER_FILES = ("vaderSentiment.py", "vader_lexicon.txt", "emoji_utf8_lexicon.txt")


def read_rated(archive: Path) -> tuple[list[int], list[str], NDArray[np.int64]]:
    """For each sentence: the number of its review, its text and its twenty ratings."""
    # The study's archive is a file inside the package's archive.
    with tarfile.open(archive) as outer, tarfile.open(fileobj=outer.extractfile(STUDY)) as study:
        text_of = _last_cell_by_id(study, "GroundTruth")
        ratings_of = _last_cell_by_id(study, "anonDataRatings")
    review_numbers, sentences, ratings = [], [], []
    for sentence_id in ratings_of:
        review_numbers.append(int(sentence_id.split("_")[0]))  # "12_3" is sentence 3 of review 12
        sentences.append(text_of[sentence_id])
        ratings.append(json.loads(ratings_of[sentence_id]))
    return review_numbers, sentences, np.array(ratings)


def vader_scores(archive: Path, sentences: list[str]) -> list[float]:
    """Score the sentences with the archive's own copy of VADER."""
    # VADER looks for its word lists in its own folder, so unpack them all side by side.
    with tarfile.open(archive) as source:
        for name in VADER_FILES:
            archive.with_name(name).write_bytes(_read(source, f"{PACKAGE}/vaderSentiment/{name}"))
    module = runpy.run_path(str(archive.with_name("vaderSentiment.py")))
    vader = module["SentimentIntensityAnalyzer"]()
    return [vader.polarity_scores(sentence)["compound"] for sentence in sentences]


def frozen_judge_scores() -> list[float]:
    with Path(__file__).with_name("reviews.csv").open(encoding="utf-8") as file:
        return [float(row["judge"]) for row in csv.DictReader(file)]


def _last_cell_by_id(study: tarfile.TarFile, kind: str) -> dict[str, str]:
    """Read one of the study's tables. Map the ID at the start of each line to its last cell."""
    text = _read(study, f"hutto_ICWSM_2014/amazonReviewSnippets_{kind}.txt").decode("utf-8-sig")
    rows = [line.split("\t") for line in text.splitlines()]
    return {row[0]: row[-1] for row in rows}


def _read(archive: tarfile.TarFile, member: str) -> bytes:
    file = archive.extractfile(member)
    assert file, f"{member} is not a file."
    return file.read()
