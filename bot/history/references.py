"""References to issues and pull requests in running text."""

import re

from bot.values.issues import REPOSITORY_NAME, IssueRef

_NUMBER = r"[1-9][0-9]{0,8}(?!\w)"
_ADDRESS = r"https?://[^/\s]{1,100}/"

# #12, GH-12, owner/name#12, https://github.com/owner/name/pull/12/files
REFERENCE = (
    rf"(?:(?<![\w/&.-])(?:(?a:{REPOSITORY_NAME})\#|\#|GH-){_NUMBER}"
    rf"|{_ADDRESS}(?a:{REPOSITORY_NAME})/(?:issues|pull)/{_NUMBER}(?:[/?\#][\w/=\#-]*)?)"
)
_PARTS = re.compile(
    rf"(?:{_ADDRESS})?(?P<repo>{REPOSITORY_NAME})?(?:\#|GH-|/issues/|/pull/)(?P<number>[0-9]+)",
    re.IGNORECASE,
)

# Every provider has left this organisation, and GitHub redirects the links that still name it.
_FORMER_OWNER = "terraform-providers"


def read_reference(text: str, here: str) -> IssueRef:
    """What `text`, a match of REFERENCE, means when it is written in the repository `here`."""
    parts = _PARTS.match(text)
    if parts is None:
        raise ValueError(f"not a reference: {text!r}")
    repo = parts["repo"] or here
    if repo.lower() == f"{_FORMER_OWNER}/{here.partition('/')[2]}".lower():
        repo = here
    return IssueRef(repo, int(parts["number"]))


def references_in(text: str, here: str) -> list[IssueRef]:
    return [read_reference(each, here) for each in re.findall(REFERENCE, text, re.IGNORECASE)]


def reference_spans(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in re.finditer(REFERENCE, text, re.IGNORECASE)]
