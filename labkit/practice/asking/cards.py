"""A chapter's flashcards. In a notebook they open by themselves, with no kernel."""

import csv
import io
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from labkit.display.prose import Note, inline_html, to_text
from labkit.display.text import counted, wrap
from labkit.display.view import View, show, text_width
from labkit.practice.course import Chapter
from labkit.practice.definitions import Card
from labkit.practice.record.session import SESSION
from labkit.writing import write_whole

CARD_STYLE = (
    "border:1px solid #8888;padding:.5em .8em;margin:.4em 0;max-width:44em;line-height:1.45"
)

ANKI_HEADER = """\
#separator:tab
#html:true
#notetype:Basic
#deck:Classification metrics
#guid column:1
#tags column:4
"""


@dataclass(frozen=True, repr=False)
class Flashcards(View):
    cards: Sequence[Card]
    revealed: Collection[int]
    chapter_number: str

    def text(self, width: int) -> str:
        parts = []
        for number, card in enumerate(self.cards, 1):
            parts.append(to_text(f"{number}. {card.front}", width))
            if number in self.revealed:
                parts.append(_back(card, width))
        if len(self.revealed) < len(self.cards):
            advice = "To turn a card over: flashcards(reveal=1). For all of them: reveal=True."
            advice += f" In a terminal: labkit quiz {self.chapter_number} --cards"
            parts.append(wrap(advice, width))
        return "\n".join(parts)

    def html(self) -> str:
        return "".join(
            f'<details style="{CARD_STYLE}"{" open" if number in self.revealed else ""}>'
            f'<summary style="cursor:pointer;display:list-item">{inline_html(card.front)}</summary>'
            f'<p style="margin:.5em 0 0">{inline_html(card.back)}</p></details>'
            for number, card in enumerate(self.cards, 1)
        )


def flashcards(chapter: str | int | None = None, reveal: bool | int = False) -> Flashcards:
    """The chapter's flashcards. `reveal` turns over the card with that number, or all if True."""
    home = SESSION.open(chapter)
    cards = home.cards
    numbers = range(1, len(cards) + 1)
    if reveal and reveal not in numbers:
        raise ValueError(f"reveal must be True or a number from 1 to {len(cards)}, not {reveal!r}.")
    return Flashcards(
        cards, [number for number in numbers if reveal is True or number == reveal], home.number
    )


def export_cards(path: str | Path = "labkit-cards.txt") -> None:
    """Write every chapter's cards for Anki's File, Import. A later import updates the same notes."""
    target = Path(path).expanduser()
    if target.exists() and target.read_bytes()[:14] not in (b"", b"#separator:tab"):
        raise ValueError(f"{target} is there already, and is not an export of the cards.")
    rows = [
        (f"labkit-{home.name}-{number}", inline_html(card.front), inline_html(card.back), home.name)
        for home in SESSION.course.chapters()
        for number, card in enumerate(home.cards, 1)
    ]
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    write_whole(target, ANKI_HEADER + text.getvalue())
    show(Note(f"Wrote {counted(len(rows), 'card')} to `{target}`. In Anki, choose File, Import."))


def turn_in_terminal(chapter: Chapter) -> None:
    width = text_width()
    for number, card in enumerate(chapter.cards, 1):
        print("\n" + to_text(f"Card {number} of {len(chapter.cards)}. {card.front}", width))
        input("Say your answer, then press Enter. ")
        print(_back(card, width))


def _back(card: Card, width: int) -> str:
    return wrap(to_text(card.back, 10_000), width, "   → ", "     ")
