"""A clock that the tests can set."""

from datetime import UTC, datetime, timedelta

from labkit.practice.record import log
from labkit.practice.review import daily_review, schedule

MONDAY = datetime(2026, 3, 2, 12, tzinfo=UTC)
HOUR, DAY, YEAR = timedelta(hours=1), timedelta(days=1), timedelta(days=365)


def stop_clock(monkeypatch, moment):
    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return moment.astimezone(tz)

    for module in (log, schedule, daily_review):
        monkeypatch.setattr(module, "datetime", Stopped)
