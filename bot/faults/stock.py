"""The one list of what says nothing of a bug: symptoms, stock messages, plain words and helpers.

Knowledge entries are judged by it, as they are written for no tracker in particular. Between two
issues it is only a start: `match/index/rarity.py` learns the rest from the tracker.
"""

import re
from itertools import pairwise

from bot.values.facts import Diagnostic

_WORD = re.compile(r"\w+")
_SYMPTOM = re.compile(
    r"""plugin\ did\ not\ respond | request\ cancell?ed | ^plugin\ error | plugin\ crashed
      | transport\ is\ closing | unexpected\ eof | connection\ is\ shut\ down
      | error\ reading\ from\ server | plugin\ exited | operation\ cancell?ed
      | code\ =\ (?:unavailable|cancell?ed)\b | ^context\ cancell?ed
      | ^process\ completed\ with\ exit\ code | ^exit\ status\ \d+$
      | ^(?:terraform|opentofu|tofu)\ exited\ with\ code""",
    re.VERBOSE | re.IGNORECASE,
)
RUNTIME_FAULT = re.compile(
    r" (?:runtime error|nil pointer|memory address|interface conversion|is nil not|out of range) "
)
# Where a fault surfaces rather than lies: these only refuse a bad value that they were handed.
HELPER = re.compile(
    r"""(?:runtime|debug|logging|reflect|strings|strconv|bytes|fmt|sort|slices|maps|sync|atomic
          |regexp|time|big|gocty|set)\.
      | cty\.(?![tT]ransform|[wW]alk)
      | schema\.(?:ResourceData|ResourceDiff|Set|MapFieldWriter|Serialize|Hash)""",
    re.VERBOSE,
)
# What calls a provider's code in every trace. As the top frames, they are a paste's tail.
PLUMBING = re.compile(
    r"(?:grpc|tfplugin\d|tf\dserver|tf\dmuxserver|rpc|errgroup|testing)\.|schema\.Resource\."
)

# What Go, cty, Terraform, the SDKs and the clouds say of a great many unrelated faults.
_STOCK_MESSAGES = """
    runtime error: invalid memory address or nil pointer dereference
    signal SIGSEGV: segmentation violation
    runtime error: index out of range with length
    runtime error: slice bounds out of range with capacity
    interface conversion: interface is nil, not map string interface
    assignment to entry in nil map
    concurrent map read and map write; concurrent map writes; concurrent map iteration
    stack overflow; out of memory; all goroutines are asleep - deadlock
    value is marked, so must be unmarked first
    can't use ElementIterator on null value; can't use ElementIterator on unknown value
    inconsistent list element types; inconsistent map element types; inconsistent set element types
    not a collection type; cty.Object; cty.String; cty.DynamicPseudoType; cty.NilVal; cty.StringVal
    Plugin did not respond. The plugin encountered an error, and failed to respond
    rpc error: code = Unavailable desc = transport is closing; request cancelled; unexpected EOF
    Provider produced inconsistent result after apply. When applying changes to
    provider produced an unexpected new value; was present, but now absent; Root resource was
    Root object was present; was null, but now; was absent, but now present
    Provider produced inconsistent final plan. When expanding the plan for
    to include new values learned so far during apply; produced an invalid new value for
    Provider produced invalid plan; Provider returned invalid result object after apply
    This is a bug in the provider, which should be reported in the provider's own issue tracker
    Incorrect attribute value type. Inappropriate value for attribute; list of object required
    Unsupported argument. An argument named is not expected here. Did you mean to define a block
    Unsupported block type. Blocks of type are not expected here
    Unsupported attribute. This object does not have an attribute named
    Missing required argument. The argument is required, but no definition was found
    Invalid for_each argument; Invalid count argument; Invalid function argument
    Error in function call. Call to function failed: panic in function implementation
    block count changed; planned value for a non-computed attribute; does not match config value
    depends on resource attributes that cannot be determined until apply
    Invalid index. The given key does not identify an element in this collection value
    Inconsistent conditional result types; Reference to undeclared resource; Value Conversion Error
    Failed to install provider; Error while installing; Failed to query available provider packages
    Failed to load plugin schemas; Failed to download module; Error acquiring the state lock
    context deadline exceeded; timeout while waiting for state to become; connection refused
    Bad Request; Internal Server Error; access denied; permission denied; already exists
    A resource with the ID already exists - to be managed via Terraform this resource needs to be
    be imported into the State. Please see the resource documentation for more information
    does not have authorization to perform action over scope or the scope is invalid
    is not authorized to perform; couldn't find resource; waiting for state to become last state
"""
_PLAIN_WORDS = frozenset(
    _WORD.findall(
        """a an and are as at be been but by can cannot could did do does for from has have in is it
        must no non not of on or should so t that the this to was when while with
        apply argument attribute block bool bug config configuration crash crashed create creating
        count cycle data delete deleting depends_on destroy error failed failure fatal float64
        for_each found import init int int64 interface
        invalid list map missing module nil null number object opentofu panic plan provider read
        reading resource set state string terraform timeout type unexpected unknown update updating
        value
        causes causing crashes crashing fails failing issue problem using work working
        after again allow before moving please since still support upgrading"""
    )
)
_STOCK_PAIRS = frozenset(pairwise(_WORD.findall(_STOCK_MESSAGES.lower())))


def is_symptom(diagnostic: Diagnostic) -> bool:
    """Whether it says only that something else died, as unrelated crashes all do."""
    return bool(_SYMPTOM.search(diagnostic.summary))


def telling_words(text: str) -> list[str]:
    """The words of `text` that are neither plain nor part of a stock message, in order."""
    words = text.split()
    stock = {word for pair in pairwise(words) if pair in _STOCK_PAIRS for word in pair}
    return [word for word in dict.fromkeys(words) if word not in stock and word not in _PLAIN_WORDS]


def is_plain(text: str) -> bool:
    """Whether it has only words that most reports hold, such as "terraform plan error"."""
    return _PLAIN_WORDS.issuperset(_WORD.findall(text.lower()))
