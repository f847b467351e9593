"""Mark many hand-ins, several at a time. Each one gets a marksheet, whatever happens."""

import asyncio
import contextlib
import signal
from collections.abc import Sequence
from typing import Never

from tqdm import tqdm

from labkit_teach.grading.mark.cache import Cache
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.hand_in import ToMark, mark_hand_in
from labkit_teach.grading.mark.marksheet import Marksheet

ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def mark_all(hand_ins: Sequence[ToMark], cache: Cache, jobs: int) -> list[Marksheet]:
    try:
        return asyncio.run(_mark_all(hand_ins, cache, jobs))
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


async def _mark_all(hand_ins: Sequence[ToMark], cache: Cache, jobs: int) -> list[Marksheet]:
    _stop_on_signals()
    sheets: dict[int, Marksheet] = {}
    waiting = enumerate(hand_ins)  # the workers share this, so each hand-in is taken once

    async def worker(progress: "tqdm[Never]") -> None:
        for place, hand_in in waiting:
            # Running side by side can cause a fault: a neighbour fills the disk, or two threads
            # are in `ast.parse`, which early Python 3.11 cannot bear. So we try again below.
            with contextlib.suppress(Exception):
                sheet = Marksheet()
                await mark_hand_in(hand_in, cache, sheet)
                sheets[place] = sheet
            progress.update()

    with tqdm(total=len(hand_ins), unit="hand-in", desc="Grading") as progress:
        await asyncio.gather(*(worker(progress) for _ in range(min(jobs, len(hand_ins)))))

    places = range(len(hand_ins))
    unsure = [place for place in places if place not in sheets or sheets[place].worth_retrying]
    from_earlier_runs = cache.reused  # a second try also finds what the first has just stored
    for place in tqdm(unsure, unit="hand-in", desc="Trying again, alone", disable=not unsure):
        again = await _mark_alone(hand_ins[place], cache)
        if place not in sheets or again.total >= sheets[place].total:
            sheets[place] = again
    cache.reused = from_earlier_runs
    return [sheets[place] for place in places]


async def _mark_alone(hand_in: ToMark, cache: Cache) -> Marksheet:
    sheet = Marksheet()
    try:
        await mark_hand_in(hand_in, cache, sheet)
    except OSError:
        raise  # the machine is at fault, and no student should bear that
    except Exception as error:
        sheet.doubts.append(Doubt("grader failed", facts={"error": type(error).__name__}))
    return sheet


def _stop_on_signals() -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    for ending in ENDINGS:
        under_nohup = ending == signal.SIGHUP and signal.getsignal(ending) == signal.SIG_IGN
        if not under_nohup:
            loop.add_signal_handler(ending, task.cancel)
