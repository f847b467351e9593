"""Chapter 14: one case, from an untidy file to a promise. It has no quiz and no cards."""

from .ch14.clinic_note import CLINIC_NOTE
from .ch14.final_case import FINAL_CASE

EXERCISES = [FINAL_CASE, CLINIC_NOTE]
