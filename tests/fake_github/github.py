"""The fake as a whole: its server, its repositories, and the settings that lead the bot to it."""

import secrets
import threading
import time
from contextlib import contextmanager
from email.utils import format_datetime
from itertools import count

from bot.settings import Settings
from tests.fake_github import shapes
from tests.fake_github.accounts import ACTIONS_LOGIN, Accounts, App, Caller, Installation
from tests.fake_github.acts import MAINTAINER, REPORTER
from tests.fake_github.clock import Clock
from tests.fake_github.faults import Faults
from tests.fake_github.limits import Limits
from tests.fake_github.repository import Repository
from tests.fake_github.routes import dispatch
from tests.fake_github.routes.uploads import Gist
from tests.fake_github.server import Server
from tests.fake_github.webhooks import Delivery, Webhooks


class _ThreadState(threading.local):
    outbox = None  # The deliveries of the change in progress.
    quiet = False


class FakeGitHub:
    """Serves from construction until `close`, or the end of a `with` block."""

    def __init__(self):
        self.clock = Clock()
        self.app = App()
        self.accounts = Accounts(self.app, self.clock)
        self.faults = Faults(self.clock)
        self.limits = Limits(self.clock)
        self.webhooks = Webhooks()
        self.requests = []
        self.repositories = {}  # By name in lower case, former names too.
        self.gists, self.attachments = {}, {}
        self.manifest_codes = set()
        self.next_id = count(1001).__next__
        self._token_users = set()
        self._lock = threading.RLock()
        self._thread = _ThreadState()
        self._server = Server(self._respond)
        self.url = self._server.url

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.webhooks.send_to(None)
        self.faults.clear()
        self._server.stop()

    # The bot's environment

    def app_settings(self):
        return self._settings(
            GITHUB_APP_ID=str(self.app.id), GITHUB_APP_PRIVATE_KEY=self.app.private_key
        )

    def token_settings(self, login="triage-bot"):
        """A person's token. They can write everywhere, unless `repo.grant` says otherwise."""
        self._token_users.add(login)
        return self._settings(GITHUB_TOKEN=self.accounts.issue("ghp", Caller("user", login)))

    def actions_settings(self, repo=None, *, login=ACTIONS_LOGIN, **permissions):
        """A workflow's token, for `repo` or for all. `contents=None` takes a permission away."""
        granted = {"metadata": "read", "contents": "read", "issues": "write"} | permissions
        caller = Caller("actions", login, granted, repository=repo)
        return self._settings(GITHUB_TOKEN=self.accounts.issue("ghs", caller))

    def credentials(self, settings=None):
        """For a `Connector`: the App's, or those in one of the dictionaries above."""
        return Settings(settings or self.app_settings()).credentials

    # Setting the scene

    def create_repository(self, name, *, private=False, installed=True, default_branch="main"):
        """Unless `installed` is false, the App is on it already, and no webhook says so."""
        with self.changing(), self.quietly():
            repo = self.repositories[name.lower()] = Repository(self, name, private, default_branch)
            if installed:
                self.install(repo)
            return repo

    def install(self, repo, *, by=MAINTAINER):
        """Add `repo` to its owner's installation, which is made if need be, and return that."""
        with self.changing():
            installations = self.accounts.installations
            found = next((i for i in installations.values() if i.account == repo.owner), None)
            installation = found or Installation(
                self.next_id(), repo.owner, {**self.app.permissions}
            )
            installations[installation.id] = installation
            if repo not in installation.repositories:
                installation.repositories.append(repo)
            self._announce_installation(installation, repo, "added" if found else "created", by)
            return installation

    def uninstall(self, repo, *, by=MAINTAINER):
        """Take the App off `repo`. An installation is deleted with its last repository."""
        with self.changing():
            installation = repo.installation
            installation.repositories.remove(repo)
            if not installation.repositories:
                del self.accounts.installations[installation.id]
            action = "removed" if installation.repositories else "deleted"
            self._announce_installation(installation, repo, action, by)

    def create_gist(self, files, *, owner=REPORTER):
        """`files` maps names to text or bytes. Link to `.url` or to `.raw_url(name)`."""
        contents = {name: _bytes(content) for name, content in files.items()}
        gist = Gist(self.url, owner, secrets.token_hex(16), contents, self.clock.stamp())
        self.gists[gist.id] = gist
        return gist

    def attach(self, name, content):
        """Upload a file, as by dropping it on a comment box, and return its link."""
        file_id = self.next_id()
        self.attachments[file_id] = _bytes(content)
        return f"{self.url}/user-attachments/files/{file_id}/{name}"

    def register_manifest(self, manifest):
        """Confirm an App's manifest, as a person would in a browser. Returns the one-time code."""
        self.app.permissions = {"metadata": "read", **manifest.get("default_permissions", {})}
        self.app.events = manifest.get("default_events", [])
        code = secrets.token_hex(20)
        self.manifest_codes.add(code)
        return code

    @contextmanager
    def quietly(self):
        """What this thread does inside sends and records no webhook."""
        before, self._thread.quiet = self._thread.quiet, True
        try:
            yield
        finally:
            self._thread.quiet = before

    # Looking

    @property
    def writes(self):
        return [request for request in self.requests if request.is_write]

    @property
    def is_quiet(self):
        return self._thread.quiet

    def is_bot(self, login):
        return login in (self.app.login, ACTIONS_LOGIN) or login in self._token_users

    def holds_token(self, login):
        return login in self._token_users

    @staticmethod
    def wait_for(condition, seconds=20):
        """Return `condition()` once it is true."""
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"still not so after {seconds} s")
            time.sleep(0.02)
        return result

    # For the fake's own parts

    @contextmanager
    def changing(self, *, wait=True):
        """Hold the state still. Webhooks go out afterwards, since a receiver may call back."""
        if self._thread.outbox is not None:
            yield
            return
        outbox = self._thread.outbox = []
        try:
            with self._lock:
                yield
        finally:
            self._thread.outbox = None
        for delivery in outbox:
            if wait:
                self.webhooks.deliver(delivery)
            else:
                threading.Thread(target=self.webhooks.deliver, args=[delivery], daemon=True).start()

    def emit(self, event, sender, payload, *, send=True):
        if self.is_quiet:
            return
        delivery = Delivery(event, {**payload, "sender": shapes.user(sender or "ghost")})
        self.webhooks.deliveries.append(delivery)
        if send and self.webhooks.url:
            self._thread.outbox.append(delivery)

    def _settings(self, **credentials):
        secret = self.webhooks.secret
        return {"GITHUB_API_URL": self.url, "GITHUB_WEBHOOK_SECRET": secret, **credentials}

    def _announce_installation(self, installation, repo, action, by):
        payload = {"action": action, "installation": shapes.installation(installation)}
        listed = [shapes.brief_repository(repo)]
        if action in ("created", "deleted"):
            self.emit("installation", by, payload | {"repositories": listed})
        else:
            lists = {"repositories_added": [], "repositories_removed": []}
            lists[f"repositories_{action}"] = listed
            self.emit("installation_repositories", by, payload | lists)

    def _respond(self, request):
        def serve():
            with self.changing(wait=False):
                return dispatch(self, request)

        self.requests.append(request)
        response = self.faults.apply(request, serve)
        if response:
            request.status = response.status
            response.headers["Date"] = format_datetime(self.clock.stamp(), usegmt=True)
        return response


def _bytes(content):
    return content.encode() if isinstance(content, str) else content
