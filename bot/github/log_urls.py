"""Which links lead to a log on our own GitHub, and which hosts a download may touch."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

# Stricter than any URL parser, so that none can read another host out of a URL that passes:
# no userinfo, backslash, percent sign, space or letter outside ASCII before the path.
_URL = re.compile(
    r"""(?P<scheme>https?)://
        (?P<host> [a-z0-9-]{1,63} (?:\.[a-z0-9-]{1,63}){0,12} | \[[0-9a-f:]{2,39}\] )
        (?: :(?P<port>[0-9]{1,5}) )?
        (?P<path> /[^\s\\?\#]* )? (?: [?\#][^\s\\]* )?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_IN_TEXT = re.compile(r"""https?://[^\s<>"'`()|\]]{1,2000}""", re.IGNORECASE)
_GIST = re.compile(  # /octocat/aa5a315d61ae9438b18d, then a revision or /raw/REVISION/crash.log
    r"""(?:/[\w-]+)? /(?P<id>[0-9a-f]{20,32}|[0-9]{3,9})
        (?: (?P<raw>/raw(?:/.*)?) | /(?P<revision>[0-9a-f]{40})
          | \.git | \.js | /revisions )? /?""",
    re.VERBOSE | re.ASCII,
)
_ATTACHMENT = re.compile(r"/(?:user-attachments|[\w-]+/[\w.-]+)/files/[0-9]+/[^/]+", re.ASCII)
_NOT_LOGS = (".pdf", ".docx", ".pptx", ".xlsx", ".png", ".jpg", ".jpeg", ".gif", ".mp4", ".mov")
_GITHUB_COM = frozenset(
    {
        "github.com",
        "api.github.com",
        "codeload.github.com",
        "gist.github.com",
        "gist.githubusercontent.com",
        "objects.githubusercontent.com",
    }
)


@dataclass(frozen=True, slots=True)
class Link:
    url: str  # Without a query or fragment.
    gist: str | None = None  # `ID` or `ID/REVISION` for a gist's page; None for a plain file.

    @property
    def archive_url(self) -> str:
        """All of a gist's files, as one zip file."""
        return f"{self.url}/archive/{self._revision or 'HEAD'}.zip"

    @property
    def first_file_url(self) -> str:
        return f"{self.url}/raw/{self._revision}".rstrip("/")

    @property
    def _revision(self) -> str:
        return (self.gist or "").partition("/")[2]


@dataclass(frozen=True, slots=True)
class Site:
    """One GitHub: github.com, or an Enterprise Server with its subdomains."""

    scheme: str
    host: str  # Where people browse it.
    port: int

    @classmethod
    def of(cls, api_url: str) -> Self:
        parts = urlsplit(api_url)
        host = parts.hostname or ""
        host = host if parts.path.strip("/") else host.removeprefix("api.")
        return cls(parts.scheme, host, parts.port or _default_port(parts.scheme))

    def owns(self, url: str) -> bool:
        found = _URL.fullmatch(url)
        if not found:
            return False
        scheme, host = found["scheme"].lower(), found["host"].lower().strip("[]")
        if (scheme, int(found["port"] or _default_port(scheme))) != (self.scheme, self.port):
            return False
        if self.host == "github.com":
            return host in _GITHUB_COM
        is_address = self.host.rpartition(".")[2].isdecimal()
        return host == self.host or (host.endswith(f".{self.host}") and not is_address)

    def links(self, texts: Iterable[str]) -> Iterator[Link]:
        """Each gist and attachment that `texts` link to, once, in order."""
        seen = set()
        for text in texts:
            for found in _IN_TEXT.finditer(text):
                link = self._link(found[0].rstrip(".,;:!?*_~"))
                if link and (link.gist or link.url) not in seen:
                    seen.add(link.gist or link.url)
                    yield link

    def _link(self, url: str) -> Link | None:
        if not self.owns(url) or not url.isprintable():
            return None
        parts = urlsplit(url)
        path, host = parts.path, parts.hostname or ""
        if {".", ".."} & set(path.lower().replace("%2e", ".").split("/")):
            return None  # It would be tidied into the path of something else.
        plain = f"{parts.scheme}://{parts.netloc}{path}"
        if _ATTACHMENT.fullmatch(path):
            return None if path.lower().endswith(_NOT_LOGS) else Link(plain)
        if not host.startswith("gist."):  # An Enterprise Server can keep them under /gist.
            path = path.removeprefix("/gist") if path.startswith("/gist/") else ""
        if not (gist := _GIST.fullmatch(path)):
            return None
        if gist["raw"]:
            return Link(plain)
        page = plain.removesuffix(path) + path[: gist.end("id")]
        return Link(page, "/".join(filter(None, [gist["id"], gist["revision"]])))


def _default_port(scheme: str) -> int:
    return 443 if scheme == "https" else 80
