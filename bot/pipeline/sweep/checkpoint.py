"""Where a sweep has got to, and what it has left behind.

Closed threads are listed from the least recently updated. Whatever changes one also moves it to the
end of that list, so a place in it is just an update time.
"""

from dataclasses import dataclass, field
from datetime import timedelta

from bot.pipeline.workspace import Workspace
from bot.store.memos import Memo

RUN_SECONDS = 3600.0  # Slices that follow within this time of a first are one run, with one cap.
FULL_PASS_EVERY = timedelta(days=7)  # For whatever made a thread due without updating it.


@dataclass
class Checkpoint:
    rules: str  # Under other rules, what was passed over may be due.
    began: float
    reached: float | None = None
    finished: bool = False
    # Failures by number: a thread that failed, or whose notice may be out without its lock.
    unfinished: dict[str, int] = field(default_factory=dict)
    # How far the threads that look active have been searched for unfinished ones.
    searched: float | None = None
    # The first thread that each label or milestone spared: its number and update time.
    spared: dict[str, tuple[int, float]] = field(default_factory=dict)
    failing: bool = False  # Until a lock succeeds, a notice might not be followed by one.
    run_began: float = 0
    locked_in_run: int = 0
    put_off: set[int] | None = None  # Unfinished threads that wait for the next run, if one is on.


_MEMO = Memo("sweep", Checkpoint)
_DRY = "dry"


def load(workspace: Workspace, days: int, *, dry_slice: bool) -> Checkpoint:
    """A dry run starts where the real one would, and only its slices have a place of their own."""
    config, memos = workspace.config, workspace.records.memos
    rules = f"{days} {config.opt_out_label} {config.lock.model_dump_json()}"
    now = workspace.services.clock.now().timestamp()
    dry = memos.get(_MEMO, _DRY) if dry_slice else None
    if dry and dry.rules == rules and not dry.finished:
        return dry
    saved = memos.get(_MEMO)
    if not saved:
        return Checkpoint(rules, now)
    aged = saved.finished and now - saved.began >= FULL_PASS_EVERY.total_seconds()
    if saved.rules == rules and not aged:
        return saved
    return Checkpoint(rules, now, unfinished=saved.unfinished, failing=saved.failing)


def save(workspace: Workspace, checkpoint: Checkpoint, *, dry_slice: bool) -> None:
    now = workspace.services.clock.now()
    workspace.records.memos.put(_MEMO, _DRY if dry_slice else "", value=checkpoint, at=now)
