"""A chapter's flashcards. In a notebook they are plain HTML, so they turn over without a kernel."""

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
UNWRAPPED = 10_000  # a width that no line reaches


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
                parts.append(_back_text(card, width))
        if len(self.revealed) < len(self.cards):
            advice = "To turn a card over: flashcards(reveal=1). For all of them: reveal=True."
            advice += f" In a terminal: labkit quiz {self.chapter_number} --cards"
            parts.append(wrap(advice, width))
        return "\n".join(parts)

    def html(self) -> str:
        return "".join(
            _card_html(card, is_open=number in self.revealed)
            for number, card in enumerate(self.cards, 1)
        )


def flashcards(chapter: str | int | None = None, reveal: bool | int = False) -> Flashcards:
    """The chapter's flashcards. `reveal` turns over the card with that number, or all if True."""
    chosen = SESSION.chapter_or_current(chapter)
    cards = chosen.cards
    numbers = list(range(1, len(cards) + 1))
    if reveal and reveal not in numbers:
        raise ValueError(f"reveal must be True or a number from 1 to {len(cards)}, not {reveal!r}.")
    if reveal is True:
        revealed = numbers
    elif reveal:
        revealed = [reveal]
    else:
        revealed = []
    return Flashcards(cards, revealed, chosen.number)


def export_cards(path: str | Path = "labkit-cards.txt") -> None:
    """Write every chapter's cards for Anki's File, Import. A later import updates the same notes."""
    target = Path(path).expanduser()
    if target.exists() and not _is_empty_or_an_export(target):
        raise ValueError(f"{target} is there already, and is not an export of the cards.")
    rows = []
    for chapter in SESSION.course.chapters():
        for number, card in enumerate(chapter.cards, 1):
            note_id = f"labkit-{chapter.name}-{number}"
            rows.append((note_id, inline_html(card.front), inline_html(card.back), chapter.name))
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    write_whole(target, ANKI_HEADER + text.getvalue())
    show(Note(f"Wrote {counted(len(rows), 'card')} to `{target}`. In Anki, choose File, Import."))


def turn_in_terminal(chapter: Chapter) -> None:
    width = text_width()
    for number, card in enumerate(chapter.cards, 1):
        print("\n" + to_text(f"Card {number} of {len(chapter.cards)}. {card.front}", width))
        input("Say your answer, then press Enter. ")
        print(_back_text(card, width))


def _back_text(card: Card, width: int) -> str:
    return wrap(to_text(card.back, UNWRAPPED), width, "   → ", "     ")


def _card_html(card: Card, is_open: bool) -> str:
    open_attribute = " open" if is_open else ""
    return (
        f'<details style="{CARD_STYLE}"{open_attribute}>'
        f'<summary style="cursor:pointer;display:list-item">{inline_html(card.front)}</summary>'
        f'<p style="margin:.5em 0 0">{inline_html(card.back)}</p></details>'
    )


def _is_empty_or_an_export(file: Path) -> bool:
    content = file.read_bytes()
    first_line_of_header = ANKI_HEADER.splitlines()[0]
    return not content or content.startswith(first_line_of_header.encode())
