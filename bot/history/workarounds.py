"""The passage of a comment that gives a workaround, as opposed to asking for or lacking one."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, dropwhile, takewhile

from bot.history.hedges import is_denied
from bot.history.prose import QUOTATION, Block, Sentence

MAX_QUOTE = 500  # Characters. The link leads to the rest.

_NOUN = r"work[ -]?around"
_REMEDY = r"""(?:use|set|unset|pin|add|remove|pass|run|downgrade|disable|enable|specify|avoid|wrap
                 |replace|switch|omit|change|define|declare|move|split|rename|import|export|delete
                 |roll\sback|revert|stay\son|convert|ignore|comment\sout)"""
_REMEDYING = r"(?:us|sett|add|remov|pinn|runn|pass|downgrad|disabl|specify|wrapp|omitt)ing\b"
# As a workaround, set…    Use… as a workaround    The workaround is to…    Workaround:
# Here is a workaround:    Work around it by…    To work around it, set…    For now, use…
_GIVES = re.compile(
    rf"""\b(?: (?:^|(?<=,\s)|(?<=but\s)|(?<=so\s)|(?<=and\s))
               as\san?\s(?:[a-z-]+\s){{0,2}}{_NOUN}\b (?=.{{8}}|.*:$)
             | (?:^|(?<=,\s)|you\s(?:can|could)\s)(?:try\s)?
               (?:{_REMEDY}|{_REMEDYING})\b .{{3,200}}
               \b(?: as\sa\s(?:[a-z-]+\s)?{_NOUN} | (?:works|to\swork)\saround
                   | is\sa\s{_NOUN} | in\sthe\smean\s?time | for\snow )\b
             | {_NOUN}\b (?:\s[\w'#-]+){{0,8}}?,?\s(?:is|would\sbe)
               (?::|\s(?:(?:simply|just|probably)\s)?
                      (?:to\b|as\sfollows|the\sfollowing|{_REMEDYING}))
             | ^(?:(?:a|the|one|temporary|possible|quick|current)\s){{0,2}}
               {_NOUN}(?:\sfor\snow)?(?::|$)
             | here(?:'s|\sis)\s(?:a|the|one)\s(?:[a-z]+\s)?{_NOUN}.{{0,40}}:
             | work(?:ed)?[ -]?around\s(?:[\w'-]+\s){{0,6}}?by\s(?:[a-z]+ly\s|not\s)?[a-z]+ing\b
             | (?:can|could|able\sto)\s{_NOUN}\s(?:[\w'-]+\s){{1,4}}?(?:with|using|via|like)\b
             | ^to\s{_NOUN}\s(?:this|it|that|the)\b (?=.*\b{_REMEDY}\b)
             | (?:in\sthe\smean\s?time|for\snow|until\sthen|for\sthe\stime\sbeing
                  |^until\s(?:the|a|this)\sfix\b[^,]{{0,30}}),?\s
               (?:you\s(?:can|could|should\sbe\sable\sto)\s|please\s)?(?:also\s|just\s)?{_REMEDY}\b
         )""",
    re.VERBOSE,
)
_USELESS = re.compile(
    rf"""(?:\bnot|n't|\bno\slonger)\s(?:seem\sto\s)?(?:work|works|help|helps)\b(?!\s?around)
       | {_NOUN}:\s(?:none|n/a|unknown|no\b|not\s|tbd)
       | {_NOUN}\s(?:is|would\sbe)\sto\s(?:wait|be\s)
       | \b(?:i|we)(?:'ve|\shave)?\stried\b
       | \b(?:thumbs|upvote|reaction|forum|subscribe|support\sticket)\b
       | (?:\byour|'s)\s{_NOUN}\s(?:is|would)
       | (?:\bnot|n't)\s(?:do\s(?:that|this|it)|recommend|advis) | \b(?:dangerous|unsafe)\b""",
    re.VERBOSE,
)
# "For now, …" also opens requests for a log, and the tracker's housekeeping.
_ABOUT_THE_THREAD = re.compile(
    r"""\b(?: share|send|attach|post|paste|report\sback|logs?|milestone|label|discussion|updates
            | us(?!-) | me | repro(?:duc\w+)? | tf_log | (?:up)?vote | reactions
            | (?:to|in|on|from)\s(?:this|the|your)\s(?:issue|thread|report|comment) )\b""",
    re.VERBOSE,
)
# The bot's readers cannot act on what the maintainers will do in the code.
_OUR_PLANS = re.compile(
    r"\b(?:we|i)(?:'ll|'d|\s(?:will|could|should|might|may|need\sto|plan))\s(?!rec|sugg)"
)
_AFTERTHOUGHT = re.compile(r"\(?(?:edit|update|correction)\s?\d?\s?[:,-]")
_TAKEN_BACK = re.compile(
    r"\b(?:never\s?mind|nvm|(?:ignore|disregard|scratch)\s(?:th(?:is|at)|the\sabove)|was\swrong)\b"
)
_ASKS_FOR_NEWS = re.compile(r"\blet\s(?:us|me)\sknow\s(?:if|how|whether)\b")
_NAMES_SOMETHING = re.compile(r"`|\d\.\d")  # Code or a version.


def workaround_given(blocks: Sequence[Block]) -> str | None:
    """From the sentence that gives one to the end of its paragraph, with what that introduces."""
    for position, block in enumerate(blocks):
        for start, sentence in enumerate(block.sentences):
            if _gives_one(sentence):
                later = (each.sentences for each in blocks[position + 1 :])
                if _is_taken_back(chain(block.sentences[start + 1 :], *later)):
                    return None
                passage = " ".join(each.text for each in block.sentences[start:])
                announces = passage.endswith(":") or len(passage.split()) <= 3
                rest = _continuation(blocks[position + 1 :], announced=announces)
                if rest or not announces:
                    return shorten("\n\n".join([passage, *rest]))
    return None


def shorten(text: str, limit: int = MAX_QUOTE) -> str:
    """Cut between lines or else between words: half a command may do something else."""
    if len(text) <= limit:
        return text
    kept = text[: limit - 2]
    whole = kept.rpartition("\n")[0] or kept.rpartition(" ")[0] or kept
    return f"{whole.rstrip()}\n\u2026"


def _gives_one(sentence: Sentence) -> bool:
    words = sentence.words
    found = _GIVES.search(words)
    return bool(
        found
        and not sentence.is_question
        and not is_denied(words[: found.start()].rpartition(", ")[2])
        and not _USELESS.search(words)
        and not _OUR_PLANS.search(words)
        and ("around" in words or not _is_a_request(sentence))
    )


def _is_a_request(sentence: Sentence) -> bool:
    words = _ASKS_FOR_NEWS.sub("", sentence.words)
    vague = "please" in words and not _NAMES_SOMETHING.search(sentence.text)
    return vague or bool(_ABOUT_THE_THREAD.search(words))


def _is_taken_back(later: Iterable[Sentence]) -> bool:
    edits = dropwhile(lambda each: not _AFTERTHOUGHT.match(each.words), later)
    return any(_TAKEN_BACK.search(each.words) or _USELESS.search(each.words) for each in edits)


def _continuation(following: Sequence[Block], *, announced: bool) -> list[str]:
    """The code that follows a passage; after a colon or a heading, also a list or a paragraph."""
    following = list(takewhile(lambda each: each != QUOTATION, following))
    taken = takewhile(lambda each: not each.sentences or (announced and each.listed), following)
    lines = [f"- {each.text}" if each.listed else each.text for each in taken]
    if announced and not lines and following:
        return [following[0].text, *_continuation(following[1:], announced=False)]
    return lines
