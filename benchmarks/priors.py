"""Each signal of the verdict, with the weight in log odds that it has before any data is seen.

Most only say which way a signal points. The larger ones are for evidence that is plain to a
maintainer but that the labelled sets hold a dozen times or fewer. Zero may go either way.
"""

FOR, AGAINST = 0.1, -0.1

PRIORS: dict[str, float] = {
    # Traces
    "same function": 2,
    "same own function": FOR,
    "same function and message": FOR,
    "same caller": FOR,
    "same line": FOR,
    "traces days apart": -1,
    "common function": -1,
    "library frames only": -1,
    "same function releases apart": -1,
    "other caller": -1.5,
    "distant line": -2,
    "other line of one release": -3,
    # Panics without a trace to compare
    "same instruction": 4,
    "function named": 2,
    "same telling message": 2,
    "same stock message": FOR,
    "same message releases apart": -1,
    "message of several functions": -1,
    # Errors and plan diffs
    "error contained": FOR,
    "error phrases differ": AGAINST,
    "errors end differently": -1,
    "error codes shared": FOR,
    "error codes differ": -1.5,
    "error on the same attribute": 1,
    "same error on one resource": FOR,
    "same error releases apart": -2,
    "error quoted": FOR,
    "only one has an error": AGAINST,
    "same plan diff": 5,
    "other plan diff": -2,
    "printed facts agree": FOR,
    # Wording
    "meaning": FOR,
    "words above the rest": FOR,
    "fresh likeness": FOR,
    "title words": FOR,
    "own words shared": FOR,
    "one title in the other's words": FOR,
    "new title word lacking": AGAINST,
    "past title word lacking": AGAINST,
    "names": FOR,
    "title names differ": AGAINST,
    # Setting
    "days apart": AGAINST,
    "same resource": FOR,
    "other resource": AGAINST,
    "other component": AGAINST,
    "same release": FOR,
    "both requests": 0,
    "a request and a bug": AGAINST,
    "both crashed": FOR,
    "both crashed in one release line": FOR,
    "both crashed on one resource": FOR,
    "only one crashed": AGAINST,
    "about terraform": 0,
    "whole tracker": -1,
    "wording among few reports": AGAINST,
}


# One in five of the dense sets' issues has a twin, as search finds issues that resemble each other.
# Whole trackers mark 2 to 7%, and miss some: 9% against 22% is -1 in log odds. No set can teach it.
FIXED = frozenset({"whole tracker"})
