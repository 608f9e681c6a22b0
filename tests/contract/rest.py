"""Hold a request and its answer against @octokit/openapi."""

import re
from functools import cache

from tests.contract import schemas
from tests.contract.descriptions import load

# Any operation can answer with these, though few list them all.
GENERAL_STATUSES = frozenset({301, 307, 401, 403, 404, 410, 422})
# GitHub's links to the next page have a cursor that the description lacks.
CURSOR = "after"
_MANY_SEGMENTS = {"path": ".*", "ref": ".+", "branch": ".+", "basehead": ".+", "tag": ".+"}


@cache
def operations():
    """Each method and template, with its pattern. Literal paths come before those they fit."""
    paths = load("openapi")["paths"]
    return [
        (method.upper(), template, re.compile(_pattern(template)))
        for template in sorted(paths, key=lambda path: [p[:1] == "{" for p in path.split("/")])
        for method in paths[template]
    ]


def problems(method, path, query, body, status, answer):
    path = re.sub(r"^/repositories/\d+", "/repos/owner/name", path)  # Where a rename redirects.
    fitting = (t for m, t, pattern in operations() if m == method and pattern.fullmatch(path))
    if not (template := next(fitting, None)):
        return ["GitHub has no such operation"]
    operation = load("openapi")["paths"][template][method.lower()]
    refused = status == 422  # The fake agrees that the request is invalid.
    asked = (
        [] if refused else [*_query_problems(operation, query), *_body_problems(operation, body)]
    )
    return [*asked, *(f"answer {each}" for each in _answer_problems(operation, status, answer))]


def _pattern(template):
    def parameter(found):
        name = found[1]
        return r"\d+" if name.endswith("_number") else _MANY_SEGMENTS.get(name, "[^/]+")

    pattern = re.sub(r"\{([\w-]+)\}", parameter, template)
    return pattern.replace("/contents/.*", "/contents(?:/.*)?")  # The root, as its text allows.


def _query_problems(operation, query):
    described = [_resolve(parameter) for parameter in operation.get("parameters", ())]
    known = {each["name"]: each for each in described if each["in"] == "query"}
    schema = {
        "properties": {CURSOR: {}} | {name: each["schema"] for name, each in known.items()},
        "required": [name for name, each in known.items() if each.get("required")],
    }
    integers = {n for n, each in known.items() if _resolve(each["schema"]).get("type") == "integer"}
    values = {n: int(v) if n in integers and v.isdecimal() else v for n, v in query.items()}
    return [f"query {each}" for each in _check(schema, values, whole=True)]


def _body_problems(operation, body):
    described = _resolve(operation.get("requestBody", {}))
    if body is None:
        return ["body is missing"] if described.get("required") else []
    if not described:
        return ["body is not expected"]
    return [f"body {each}" for each in _check(_json_schema(described), body, whole=True)]


def _answer_problems(operation, status, answer):
    described = operation["responses"].get(str(status))
    if not described:
        return [] if status in GENERAL_STATUSES else [f"has the undocumented status {status}"]
    schema = _json_schema(_resolve(described))
    if status >= 300 and isinstance(answer, dict):
        # Real errors repeat their status, which only some of the schemas say.
        answer = {key: value for key, value in answer.items() if key != "status"}
    if schema is None:
        return ["has an undocumented body"] if answer is not None and status < 300 else []
    return _check(schema, answer, whole=False)


def _json_schema(message):
    return message.get("content", {}).get("application/json", {}).get("schema")


def _resolve(node):
    return schemas.resolve(load("openapi"), node)


def _check(schema, value, *, whole):
    return schemas.problems(load("openapi"), schema, value, whole=whole)
