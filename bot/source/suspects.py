"""Finds the commit that brought a crashed line, where the reporter's own release brought it."""

from bot.source.clone import Clone
from bot.source.commits import origin_of, pull_request_in
from bot.source.golang import find_function
from bot.source.locating import Site, copies
from bot.source.mending import follow
from bot.values.source import Change

_MOST_FILES = 40  # A commit that changes more Go files than this moves code about.


def find_suspect(clone: Clone, site: Site) -> Change | None:
    ours = site.release
    earlier = [
        each
        for each in clone.releases[: clone.releases.index(ours)]
        if not each.version.prerelease and each.time <= ours.time
    ]
    if not earlier:
        return None
    last = earlier[-1].commit
    if any(follow(site.place, c.function) for c in copies(clone, site.name, site.copy, [last])):
        return None
    edits = clone.edits(ours.commit, [last], [site.copy.path])
    clone.load(blob for edit in edits for blob in (edit.before, edit.after))
    for edit in reversed(edits):
        before, after = (find_function(clone.text(b), site.name) for b in (edit.before, edit.after))
        place = follow(site.place, after)
        if place and not follow(place, before):
            if _only_moves(clone, edit.commit, site):
                return None
            number = pull_request_in(origin_of(clone, edit.commit, ours.commit))
            return Change(edit.commit, number, (ours.version.text,))
    return None


def _only_moves(clone: Clone, commit: str, site: Site) -> bool:
    """Whether the commit took the same line away somewhere else."""
    edits = [each for each in clone.edits_of(commit) if each.before and each.path.endswith(".go")]
    if len(edits) > _MOST_FILES:
        return True
    clone.load(blob for edit in edits for blob in (edit.before, edit.after))
    function = site.place.function
    line = function.text.split("\n")[site.line - function.start].strip()
    counts = [(clone.text(e.before).count(line), clone.text(e.after).count(line), e) for e in edits]
    return any(
        had > has or (had and had == has and edit.path == site.copy.path)
        for had, has, edit in counts
    )
