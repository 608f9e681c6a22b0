"""Fill the templates. Whatever they print is escaped, and only our style and script may run."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from bot.history import trends
from bot.insights.backlog import Backlog
from bot.insights.board import Board
from bot.insights.rehearsal import Rehearsal
from bot.pages import wording
from bot.pages.charts import Axis
from bot.pages.looks import folded
from bot.pages.markdown import render_markdown
from bot.pipeline.triage.preview import Preview
from bot.plan import inert
from bot.printable import printable
from bot.values.decisions import Decision
from bot.values.issues import Repository
from bot.values.urls import Urls


@dataclass(frozen=True)
class Listed:
    """A line of the list of repositories."""

    repository: Repository
    served: bool
    issues_read: int
    latest: Decision | None


@dataclass(frozen=True)
class LogPage:
    repository: Repository
    served: bool
    decisions: Sequence[Decision]
    page: int
    has_older: bool
    number: int | None  # The issue that was looked up.
    asked: str = ""  # As it was typed.
    problems: Sequence[str] = ()


@dataclass(frozen=True)
class Checked:
    preview: Preview
    links_unread: bool  # What the report is about may be behind a link.


class Pages:
    """`offers_check` puts a link to the check page on the others."""

    def __init__(self, web_url: str, *, offers_check: bool = False) -> None:
        style, script = _static("style.css"), _static("drop.js")
        self.policy = (
            f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
            "img-src data:; base-uri 'none'; form-action 'self'"
        )
        links = Urls(web_url)
        self._templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            finalize=_printable,
            undefined=StrictUndefined,
            lstrip_blocks=True,
        )
        self._templates.globals.update(
            policy=self.policy, style=style, script=script, links=links, offers_check=offers_check
        )
        self._templates.filters.update(
            counted=wording.counted,
            day=wording.day,
            folded=folded,
            percent=wording.percent,
            program=wording.program,
            versions=wording.versions,
            inert=inert.passage,
            markdown=lambda text: render_markdown(text, links),
        )

    def board(self, board: Board, *, live: bool) -> str:
        """Unless it is `live`, it links to no other page of ours."""
        firsts = (row.trend.bug.reports[0].created_at for row in board.rows)
        return self._fill(
            "board.html",
            board=board,
            live=live,
            whole_axis=Axis.spanning(min(board.report_times, default=board.until), board.until),
            rows_axis=Axis.spanning(min(firsts, default=board.until), board.until),
            rules=trends,
        )

    def backlog(
        self,
        repository: Repository,
        backlog: Backlog | None,
        *,
        live: bool,
        progress: tuple[int, int] | None = None,
    ) -> str:
        """`progress` is that of a newer one, which is still being made."""
        return self._fill(
            "backlog.html", repository=repository, backlog=backlog, live=live, progress=progress
        )

    def preview(self, rehearsal: Rehearsal) -> str:
        return self._fill("preview.html", rehearsal=rehearsal, live=False)

    def repositories(self, listed: Sequence[Listed]) -> str:
        return self._fill("repositories.html", listed=listed, live=True)

    def log(self, log: LogPage, days_kept: int) -> str:
        return self._fill("log.html", log=log, days_kept=days_kept, live=True)

    def check(
        self, limit: int, *, result: Checked | None = None, problem: str = "", pasted: str = ""
    ) -> str:
        """The form, under the answer to the last one, or with its refusal and what was pasted."""
        kept = escape(pasted)  # As markup, so that its control characters come back unchanged.
        return self._fill(
            "check.html", limit=limit, result=result, problem=problem, pasted=kept, live=False
        )

    def error(self, status: int, name: str, explanation: str, *, live: bool) -> str:
        return self._fill("error.html", status=status, name=name, why=explanation, live=live)

    def _fill(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(values)


def _static(name: str) -> Markup:
    return Markup(files(__package__).joinpath("static", name).read_text(encoding="utf-8"))


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _printable(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(value)
    return value
