"""Fetch the logs that a reporter links to, once, into the store."""

from dataclasses import replace
from hashlib import sha256
from itertools import islice

from bot.extract.additions import sort_comments
from bot.extract.secrets import find_secrets
from bot.github.linked_logs import MAX_LINKS, fetch_linked_logs
from bot.github.log_urls import Site
from bot.pipeline.triage.log_origins import note_origins
from bot.pipeline.workspace import Workspace
from bot.store.linked_logs import LogNote
from bot.values.issues import Thread


def read_linked_logs(workspace: Workspace, thread: Thread, *, afresh: bool) -> LogNote:
    """Logs are fetched again only if the links change, after an outage, or `afresh`."""
    stored, number = workspace.records.linked_logs, thread.issue.ref.number
    api_url = workspace.services.settings.api_url
    said = [thread.issue.text, *sort_comments(thread.issue, thread.comments).additions]
    # One more than is read, as having too many is a problem to report.
    links = list(islice(Site.of(api_url).links(said), MAX_LINKS + 1))
    digest = sha256("\n".join(link.url for link in links).encode()).hexdigest()
    earlier = stored.note(number)
    if not (links and workspace.config.linked_logs):
        if earlier:
            stored.remove(number)
        off = ("linked logs are not read: linked_logs is off",) if links else ()
        return LogNote(digest, (), off)

    if earlier and earlier.links_digest != digest:
        earlier = None
    if earlier and earlier.final and not afresh:
        return earlier
    logs = fetch_linked_logs(said, api_url)
    texts = logs.texts
    secrets = tuple(dict.fromkeys(kind for text in texts for kind in find_secrets(text)))
    note = LogNote(digest, secrets, logs.problems, logs.final)
    before = stored.texts(number)
    if earlier and logs.problems and len(before) > len(texts):
        # A failed fetch must not replace what an earlier one got.
        note = replace(note, secrets=earlier.secrets)
        stored.save(number, note, before)
    else:
        stored.save(number, note, texts)
        note_origins(
            workspace.records, number, logs.origins, before, workspace.services.clock.now()
        )
    return note
