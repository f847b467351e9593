"""What a trial is given in place of something that could have an effect."""

from typing import Self

from labkit.practice.checking.isolation.guard import refuse


class StandIn:
    """Does nothing, so that code which also draws or saves its result can still be tried.

    In `Path("log.txt").write_text(line)`, each step gives the stand-in again. It has no value,
    so a trial that needs one, as in `float(input())`, is refused.
    """

    def _do_nothing(self, *arguments: object, **options: object) -> Self:
        return self

    __call__ = __enter__ = __getitem__ = __setitem__ = _do_nothing
    # These are for `folder / "log.txt"` and `time.time() - start`.
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _do_nothing
    __truediv__ = __rtruediv__ = __round__ = _do_nothing

    __bool__ = __int__ = __float__ = __index__ = __fspath__ = __hash__ = refuse
    __len__ = __iter__ = __next__ = __contains__ = __instancecheck__ = refuse
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __abs__ = __neg__ = __pow__ = __rpow__ = refuse
    fileno = refuse  # NumPy writes to a file through its number

    def __getattr__(self, name: str) -> Self:
        if name.startswith("__"):  # NumPy asks for such names, to learn what kind of object this is
            raise AttributeError(name)
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def __format__(self, style: str) -> str:
        return ""
