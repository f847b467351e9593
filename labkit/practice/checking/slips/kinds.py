"""Each slip's name and message, and how far the search may trust it.

In a message, {line} is the learner's line and {part} is a piece of that line.
"""

from labkit.practice.definitions import Mistake

LONGEST_QUOTE = 120  # characters of the learner's code

# Slips that beginners often make, each with a pattern of its own. These are tried first.
COMMON = {
    "return inside a loop": "`{line}` is inside the loop, so the function ends there, before the "
    "other turns. It should return only once the loop is over.",
    "= for +=": "`{line}` replaces `{part}` at each turn of the loop. To add to it, write `+=`.",
    "=+ for +=": "`{part} =+ ...` sets `{part}` to a positive number. To add to it, write `+=`.",
    "half a comparison": "In `{line}`, each side of `{part}` needs a whole comparison of its own. "
    "Python reads a bare number as true unless it is 0.",
    "if for elif": "The `else` belongs only to `{line}`, so it also takes the cases of the `if`s "
    "above. To make them one choice, write `elif` for each `if` after the first.",
    "missing brackets": "Brackets are missing in `{line}`. Python does `**` first, then `*` and `/` "
    "from left to right, and `+` and `-` last.",
    "brackets misplaced": "In `{line}`, the brackets of `{part}` take in too much.",
    "& without brackets": "`&` and `|` are worked out before a comparison is. In `{line}`, put each "
    "comparison in brackets of its own.",
    "~ on numbers": "`{part}` means `not` only for True and False. For 0s and 1s, write `== 0`.",
    "two numbers for one list": "In `{part}`, NumPy takes the second argument for an axis. Put both "
    "in one list or, for the larger or smaller of each pair, use `np.maximum` or `np.minimum`.",
    "an array of whole numbers": "`{part}` holds whole numbers, and drops the fraction of whatever "
    "is put in it. Give it `dtype=float`.",
    "a list plus an array": "`{part}` adds numbers, since one side is an array. To join them, make "
    "both sides lists.",
    "* for **": "`{part} * 2` doubles it. Its square is `{part} ** 2`.",
    "== for =": "`{line}` compares the two, and changes nothing. To assign, write one `=`.",
    "a sum broken over lines": "Python ends a sum at the end of its line, so `{line}` is lost. Put "
    "brackets round the whole sum.",
    "best starts unbeatable": "`{part}` starts at a value that your candidates may never beat.",
    "^ for a power": "Python writes a power as `x ** 2`. The sign `^` means something else.",
    "// for /": "`//` drops the fraction. In `{line}`, divide with `/`.",
    "method not called": "In `{line}`, `{part}` is never called. It needs `()` after it.",
    "counter not reset": "The loop carries `{part}` over from one turn to the next. Start afresh "
    "inside it, and not only once above it.",
    "counter reset in the loop": "`{line}` is inside the loop, so each turn wipes out the last. "
    "Set it before the loop.",
    "counter outside the function": "`{part}` is set outside the function, so it carries over from "
    "one call to the next. Set it inside.",
    "notebook's variable for an argument": "Your function reads `{part}` from the notebook, so it "
    "gives an answer for that data, whatever it is asked. Use its own arguments.",
    "argument overwritten": "`{line}` throws away the argument that was passed in.",
    "name not defined": "Nothing is called `{part}`, in `{line}`. Check its spelling against your "
    "arguments and variables.",
    "missing import": "`{part}` has not been imported. Add `{line}` above your function.",
    "no return": "Your function gets to its end without reaching a `return`, so it gives back "
    "None. Return your result: printing is not returning.",
    "print returned": "`print` gives back None, so `{line}` returns None. Return the value itself.",
    "None returned": "`{part}` changes a list where it is, and gives back None, so `{line}` returns "
    "None. Change the list on a line of its own, and then return the list.",
    "stub left in": "The stub's `return ...` is still there, and is reached before your result.",
    "result thrown away": "`{line}` works something out and throws it away. Assign it to a name.",
    "None kept": "`{part}` changes a list where it is, and gives back None, which `{line}` keeps.",
    "values as positions": "`{line}` gives the values in the list, and you use them as positions. "
    "For positions, loop over `range(len(...))`.",
    "number in quotes": "In `{line}`, `{part}` is text, which never equals a number.",
    "one row shared": "`{part}` repeats one and the same list, so changing a row changes them all.",
    "nested loops for zip": "The loop inside `{line}` meets every item with every other. To go "
    "through two lists side by side, use `zip`.",
    "zip for nested loops": "`{part}` meets each item with only one other. You need every pair.",
    "never updated": "`{part}` keeps its first value all through the loop. It needs updating.",
    "a row for a column": "`{part}` is a row: `[:]` only copies the list. A column takes one item "
    "from each row.",
    "order lost": "A set has no order, so `{part}` undoes the sort. Make the set first.",
    "a percentage": "You return a percentage. Return the share itself, from 0 to 1.",
    "argument not used": "Your function never uses `{part}`, and the result depends on it.",
    "rounded": "`{part}` rounds the value. Return it exactly, and round only to print.",
    "indented too far": "`{line}` is indented too far, so it runs as part of the block above it.",
    "not indented enough": "`{line}` is not indented enough: it belongs in the block above it.",
}
# One detail of the code is wrong, such as a comparison or an index.
DETAILS = {
    "wrong order": "The right values are in the wrong order, in `{part}`.",
    "wrong comparison": "The comparison `{part}` is not the one that you need, in `{line}`.",
    "and for or": "`and` needs both sides to hold, and `or` either one. Look again at `{line}`.",
    "off by one": "In `{line}`, `{part}` is off by one.",
    "a number that should vary": "The {part} in `{line}` is right only for some inputs. Work it "
    "out from the arguments.",
    "wrong direction": "`{part}` sorts the wrong way round.",
    "repeats kept": "`{part}` has each value as often as it occurs. You need each once.",
    "loop does not stop": "Once `{line}` holds you have your answer, but the loop goes on.",
    "break for continue": "`break` leaves the whole loop. To skip one turn, write `continue`.",
}
# Edits of these kinds can turn any formula into another. So they are reported only when they
# make the answer right, or leave only a known mistake that is right on most cases.
REWRITES = {
    "wrong name": "In `{line}`, one `{part}` should be something else.",
    "arguments swapped": "Your code uses each of `{part}` where the other belongs.",
    "wrong number": "In `{line}`, perhaps one `{part}` should be another number.",
    "wrong count": "In `{line}`, a number is wrong, perhaps a count. Count again: **{part}**.",
    "square missing": "In `{line}`, `{part}` needs to be squared.",
    "root missing": "In `{line}`, `{part}` needs a square root.",
    "wrong sign": "In `{line}`, `{part}` has the wrong sign.",
    "the other share": "In `{line}`, `{part}` is the share of the other cases. Take it from 1.",
    "a 2 missing": "In `{line}`, `{part}` is out by a factor of 2.",
    "wrong operator": "In `{line}`, look at the operator in `{part}`.",
    "a term too many": "In `{line}`, `{part}` does not belong.",
    "a line too many": "The fault is in `{line}`: your function is right without it.",
}
MESSAGES = COMMON | DETAILS | REWRITES

# An answer with one of these slips may give the same results as a known mistake. The slip is
# then the better explanation.
PREFERRED_TO_A_KNOWN_MISTAKE = (
    "half a comparison",
    "return inside a loop",
    "= for +=",
    "=+ for +=",
    "result thrown away",
    "counter reset in the loop",
    "== for =",
    "a sum broken over lines",
    "* for **",
)
# The edit for one of these slips can create a known mistake that the learner did not make.
MAY_CREATE_A_MISTAKE = (
    "wrong comparison",
    "counter not reset",
    "never updated",
    "loop does not stop",
    "indented too far",
    "not indented enough",
)
# The edit for one of these slips is only a guess. If a rewrite followed it, the two together
# could make an answer right by chance.
UNCERTAIN = (*DETAILS, "indented too far", "not indented enough")
# Code with one of these slips is surely faulty, so they are named even if no repair is found.
CERTAIN = (
    "=+ for +=",
    "^ for a power",
    "missing import",
    "None kept",
    "None returned",
    "print returned",
    "result thrown away",
    "== for =",
    "a sum broken over lines",
)


def as_mistake(slip: str, line: str, part: str) -> Mistake:
    return Mistake(slip, None, MESSAGES[slip].format(line=_quoted(line), part=_quoted(part)))


def _quoted(code: str) -> str:
    code = code.strip().replace("`", "'")
    if len(code) > LONGEST_QUOTE:
        return code[:LONGEST_QUOTE] + "…"
    return code
