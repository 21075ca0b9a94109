"""In place of a traceback, shows the learner's own line and what was expected there.

geostep writes this file, and will replace any change to it.
"""

from __future__ import annotations

import ast
import difflib
import sys
import traceback
from pathlib import Path
from types import FrameType, TracebackType

EXERCISES = Path(__file__).resolve().parent.parent

SIGNS = {"__add__": "+", "__sub__": "-", "__mul__": "*", "__truediv__": "/", "__lt__": "<"}

# A part of Python's message, and the usual cure.
CURES = {
    "'tuple' object has no": "A point is written Vector(x, y, z).",
    "'list' object has no": "A point is written Vector(x, y, z).",
    "'Vector' object is not": "The parts of a Vector are .x, .y and .z.",
    "for ^": "Python's ^ is no power. Write r * r.",
    "abs(): 'Vector'": "The length of a Vector is length(u).",
    "'Vector' has no len": "The length of a Vector is length(u).",
    "'Answer' and": "An Answer holds values. Take one out, as in answer.t.",
    "and 'Answer'": "An Answer holds values. Take one out, as in answer.t.",
    "got None": "An Answer has only the values of its .kind. Test that first.",
    "got Answer": "An Answer holds values. Take one out, as in answer.t.",
    "got (": "A point is written Vector(x, y, z).",
    "object is not callable": "Write * for times, as in s * (B - A). Name no value as a function.",
    "invalid decimal literal": "Write * for times, as in 2 * a.",
    "indent": "Start the lines of one block in the same column, with spaces.",
    "local variable": "Give it a value before this line. Name no value as a function.",
    "'NoneType'": "An Answer has only the values of its .kind. Test that first.",
    "by zero": "Test for 0 before you divide.",
    "math domain": "Test that the number is in range first: a negative one has no root.",
    "nonnegative input": "Test that the number is in range first: a negative one has no root.",
}


def is_own(frame: FrameType) -> bool:
    path = Path(frame.f_code.co_filename).resolve()
    return path.parent == EXERCISES and path.name != "vectors.py"


def misfit(frame: FrameType) -> str | None:
    """Names an argument of this call that should be a Vector or a number, and is not."""
    name, vector = frame.f_code.co_name, frame.f_globals.get("Vector", object)
    function = frame.f_globals.get(name) or getattr(vector, name, None)
    kinds: dict[str, tuple[tuple[type, ...], str]] = {
        "Vector": ((vector,), "a Vector"),
        "float": ((int, float), "a number"),
        "float | Vector": ((int, float, vector), "a number or a Vector"),
    }
    for argument, annotation in getattr(function, "__annotations__", {}).items():
        kind, value = getattr(annotation, "__name__", str(annotation)), frame.f_locals.get(argument)
        if argument in frame.f_locals and kind in kinds and not isinstance(value, kinds[kind][0]):
            return f"`{SIGNS.get(name, name)}` needs {kinds[kind][1]} here, and got {value!r}."
    return None


def cure(message: str) -> str:
    return next((f"\n{text}" for part, text in CURES.items() if part in message), "")


def spelling(error: BaseException, frame: FrameType) -> str:
    """Offers the nearest name for one that is not defined."""
    if type(error) is not NameError:
        return ""
    near = difflib.get_close_matches(str(error).split("'")[1], [*frame.f_locals, *frame.f_globals])
    return f"\nDid you mean {near[0]}?" if near else ""


def shown(frame: FrameType, line: int) -> str:
    place = traceback.StackSummary.extract([(frame, line)])[0]
    return f"{Path(place.filename).name}, line {place.lineno}:\n    {place.line}\n"


def cause(frame: FrameType, line: int) -> int:
    """A `note` only reports a value. Its fault is in the line that gives it, if just one does."""
    nodes = list(ast.walk(ast.parse(Path(frame.f_code.co_filename).read_bytes())))
    calls = (it for it in nodes if isinstance(it, ast.Call) and it.lineno == line)
    noted = [ast.unparse(it.args[-1]) for it in calls if ast.unparse(it.func) == "note" and it.args]
    stored = (it for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store))
    lines = [it.lineno for it in stored if it.id in noted]
    return lines[0] if len(lines) == 1 else line


def explanation(error: BaseException, frames: list[tuple[FrameType, int]]) -> str:
    """`frames` lead from the harness to the error, and some of them are the learner's."""
    last = max(at for at, (frame, _) in enumerate(frames) if is_own(frame))
    # One exercise may have given another the wrong sort of argument.
    calls = ((at, misfit(frame)) for at, (frame, _) in enumerate(frames[: last + 2]) if at > 0)
    wrong = ((at - 1, said) for at, said in calls if said and is_own(frames[at - 1][0]))
    at, said = next(wrong, (last, f"{type(error).__name__}: {error}"))
    frame, line = frames[at]
    return shown(frame, cause(frame, line)) + said + cure(said) + spelling(error, frame)


def last_line(function: str, harness: FrameType) -> str:
    """Calls the function again as the harness did, to see where it returns."""
    called, places = harness.f_globals[function], []
    names = called.__code__.co_varnames[: called.__code__.co_argcount]
    if any(name not in harness.f_locals for name in names):
        return ""
    sys.setprofile(lambda frame, event, _: places.append((frame, frame.f_lineno, event)))
    called(*(harness.f_locals[name] for name in names))
    sys.setprofile(None)
    returns = [(frame, line) for frame, line, event in places if event == "return"]
    return shown(*next(it for it in reversed(returns) if is_own(it[0])))


def install(function: str, expected: str) -> None:
    """`expected` says what the function that is tested should return."""

    def hook(_: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        frames = list(traceback.walk_tb(trace))
        harness = next((it for it, _ in frames if "result" in it.f_locals), None)
        if isinstance(error, SyntaxError):
            lines = traceback.format_exception_only(type(error), error)
            text = "".join(lines).rstrip() + cure(error.msg)
        elif any(is_own(frame) for frame, _ in frames):
            text = explanation(error, frames)
        elif harness:
            text = last_line(function, harness)
            text += f"{function} returned {harness.f_locals['result']!r}."
            text += f"\nIt should return {expected}."
        else:
            text = f"{type(error).__name__}: {error}"
        print(text, file=sys.stderr)

    sys.excepthook = hook
