"""The one way to link to an issue, a comment or a repository."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from bot.values.issues import GITHUB, REPOSITORY_NAME, IssueRef, repository_name
from bot.values.matches import Match
from bot.values.source import Source

_REDIRECT = "https://redirect.github.com"


@dataclass(frozen=True)
class Urls:
    web_url: str = GITHUB
    in_comment: bool = False  # Then a link leaves no back-link, where GitHub offers a way.

    def repository(self, name: str) -> str:
        return f"{self.web_url}/{repository_name(name)}"

    def issue(self, repo: str, number: int) -> str:
        host = _REDIRECT if self.in_comment and self.web_url == GITHUB else self.web_url
        return f"{host}/{repository_name(repo)}/issues/{number:d}"

    def commit(self, repo: str, commit: str) -> str:
        return f"{self.repository(repo)}/commit/{commit}"

    def line(self, repo: str, source: Source) -> str:
        """By commit, as a tag can move."""
        return f"{self.repository(repo)}/blob/{source.commit}/{quote(source.path)}#L{source.line:d}"

    def match(self, match: Match) -> str:
        """On Enterprise Server, an entry of a repository that is not searched is github.com's."""
        urls = Urls(GITHUB, self.in_comment) if match.elsewhere else self
        return urls.issue(match.issue.repo, match.issue.number)

    def comment(self, url: str, fallback: IssueRef) -> str:
        """A comment's address, rebuilt from its parts: an imported file can claim any."""
        parts = rf"/({REPOSITORY_NAME})/(?:issues|pull)/(\d{{1,9}})(#issuecomment-\d+)?\Z"
        if found := re.search(parts, url, re.ASCII):
            return self.issue(found[1], int(found[2])) + (found[3] or "")
        return self.issue(fallback.repo, fallback.number)

    def allows(self, url: str) -> bool:
        """Whether it leads into a repository on GitHub."""
        hosts = rf"https://(?:redirect\.)?github\.com|{re.escape(self.web_url)}"
        return bool(re.fullmatch(rf"(?:{hosts})/{REPOSITORY_NAME}(?:[/#?]\S*)?", url, re.ASCII))


def issue_link(ref: IssueRef, here: str | None, url: str) -> str:
    """In Markdown."""
    name = f"#{ref.number}" if here and ref.is_in(here) else str(ref)
    escaped = name.replace("_", r"\_")
    return f"[{escaped}]({url})"


def without_backlinks(markdown: str) -> str:
    """Reviewed Markdown, with its links to github.com's issues redirected."""
    issue = rf"{re.escape(GITHUB)}(?=/{REPOSITORY_NAME}/(?:issues|pull)/\d)"
    return re.sub(issue, _REDIRECT, markdown)
