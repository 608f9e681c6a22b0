"""Hold whatever passes through the fake GitHub, in any test, against GitHub's own descriptions.

So a new route or webhook is covered by the first test that uses it. Injected faults are not held to
anything. Each shape is checked once in a process, when the test that first showed it ends.
"""

import json
import re
from contextlib import suppress

import pytest

from tests.contract import descriptions
from tests.fake_github import github as fake
from tests.fake_github.routes import uploads

_WORD = re.compile(r"[a-zA-Z_+ -]{0,20}|[+-]1")  # It could be one of an enumeration.
_FREE_TEXT = frozenset({"title", "body", "login", "name"})
_sound = set()  # The shapes that had no problem.


class Traffic:
    def __init__(self):
        self._unchecked = {}

    def note_exchange(self, request, response):
        if uploads.is_download(request):
            return
        answer = None
        with suppress(TypeError, ValueError):
            answer = json.loads(response.body)
        route = re.sub(r"(?<=/)\d+(?=/|$)", "1", request.path)
        query = request.json["query"] if request.path == "/graphql" else None
        shape = _shape([request.query, request.json]), _shape(answer)
        key = request.method, route, query, response.status, shape
        self._note(key, str(request), _exchange_problems, request, response.status, answer)

    def note_webhook(self, event, payload):
        key = event, _shape(payload)
        if key not in _sound:
            name = f"webhook {event} {payload.get('action', '')}".strip()
            self._note(key, name, _webhook_problems, event, json.loads(json.dumps(payload)))

    def problems(self):
        """Of what was noted since the last call."""
        unchecked, self._unchecked, found = self._unchecked, {}, set()
        for key, (name, check, arguments) in list(unchecked.items()):
            if problems := check(*arguments):
                found.update(f"{name}: {problem}" for problem in problems)
            else:
                _sound.add(key)
        return sorted(found)

    def _note(self, key, name, check, *arguments):
        if key not in _sound:
            self._unchecked.setdefault(key, (name, check, arguments))


@pytest.fixture(autouse=True)
def traffic():
    """Does nothing where the descriptions are missing: test_contract.py tells of that."""
    traffic, dispatch, delivery = Traffic(), fake.dispatch, fake.Delivery

    def noting_dispatch(github, request):
        response = dispatch(github, request)
        traffic.note_exchange(request, response)
        return response

    def noting_delivery(event, payload):
        traffic.note_webhook(event, payload)
        return delivery(event, payload)

    with pytest.MonkeyPatch.context() as patch:
        if descriptions.installed():
            patch.setattr(fake, "dispatch", noting_dispatch)
            patch.setattr(fake, "Delivery", noting_delivery)
        yield traffic
    if problems := traffic.problems():
        pytest.fail("\n".join(["This is not what GitHub describes:", *problems]), pytrace=False)


def _shape(value, field=None):
    """Equal for values that a schema would judge alike."""
    if isinstance(value, dict):
        return tuple((key, _shape(each, key)) for key, each in value.items())
    if isinstance(value, list):
        return frozenset(_shape(each, field) for each in value)
    is_word = isinstance(value, str) and field not in _FREE_TEXT and _WORD.fullmatch(value)
    return value if is_word else type(value)


# The validators are slow to import, and many tests never meet the fake.


def _exchange_problems(request, status, answer):
    from tests.contract import rest

    if request.path == "/graphql":
        from tests.contract import queries

        return queries.problems(request.json, answer)
    return rest.problems(request.method, request.path, request.query, request.json, status, answer)


def _webhook_problems(event, payload):
    from tests.contract import webhooks

    return webhooks.problems(event, payload)
