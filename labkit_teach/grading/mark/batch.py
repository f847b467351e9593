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

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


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
            # An error may come only from running side by side. Another student's code may fill
            # the disk, and in early Python 3.11, `ast.parse` can fail if two threads use it at
            # once. So a hand-in that fails here is tried again below, alone.
            with contextlib.suppress(Exception):
                sheet = Marksheet()
                await mark_hand_in(hand_in, cache, sheet)
                sheets[place] = sheet
            progress.update()

    with tqdm(total=len(hand_ins), unit="hand-in", desc="Grading") as progress:
        await asyncio.gather(*(worker(progress) for _ in range(min(jobs, len(hand_ins)))))

    places = range(len(hand_ins))
    to_retry = [place for place in places if place not in sheets or sheets[place].worth_retrying]
    # A second try reuses what the first try has just stored. That must not be counted as reuse.
    reused_from_earlier_runs = cache.reused
    for place in tqdm(to_retry, unit="hand-in", desc="Trying again, alone", disable=not to_retry):
        again = await _mark_alone(hand_ins[place], cache)
        if place not in sheets or again.total >= sheets[place].total:
            sheets[place] = again
    cache.reused = reused_from_earlier_runs
    return [sheets[place] for place in places]


async def _mark_alone(hand_in: ToMark, cache: Cache) -> Marksheet:
    sheet = Marksheet()
    try:
        await mark_hand_in(hand_in, cache, sheet)
    except OSError:
        raise  # the machine is at fault, so stop the run and blame no student
    except Exception as error:
        sheet.doubts.append(Doubt("grader failed", facts={"error": type(error).__name__}))
    return sheet


def _stop_on_signals() -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    for stop_signal in STOP_SIGNALS:
        if stop_signal == signal.SIGHUP and signal.getsignal(stop_signal) == signal.SIG_IGN:
            continue  # the run was started with `nohup`, so it must outlive its terminal
        loop.add_signal_handler(stop_signal, task.cancel)
