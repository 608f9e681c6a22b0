"""Hold a value against a schema of an OpenAPI description, more strictly than that asks.

A field that the schema does not name is an error, or the bot could come to rely on an invented one.
The fake may leave out fields, as the bot then cannot rely on them; a request may not.
"""

from datetime import datetime
from functools import reduce

from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.exceptions import best_match

_FORMATS = FormatChecker(())


@_FORMATS.checks("date-time", ValueError)
def _is_time(value):
    return not isinstance(value, str) or datetime.fromisoformat(value).tzinfo is not None


def resolve(description, node):
    while "$ref" in node:
        node = reduce(dict.get, node["$ref"].split("/")[1:], description)
    return node


def problems(description, schema, value, *, whole):
    """`whole` demands the required fields."""
    validator = Draft202012Validator(_strict(description, schema, whole), format_checker=_FORMATS)
    errors = (best_match([error]) for error in validator.iter_errors(value))
    return sorted({f"{error.json_path}: {error.message[:300]}" for error in errors})


def _strict(description, schema, whole):
    """As plain JSON Schema, without references."""
    schema = dict(_merged(description, schema))
    if not whole:
        schema.pop("required", None)
    if choices := schema.pop("oneOf", None) or schema.pop("anyOf", None):
        # Without its required fields, a value may fit several.
        choices = [_merged(description, {"allOf": [schema, choice]}) for choice in choices]
        return {"anyOf": [_strict(description, choice, whole) for choice in choices]}
    if fields := schema.get("properties"):
        schema["properties"] = {name: _strict(description, fields[name], whole) for name in fields}
        schema.setdefault("additionalProperties", False)
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            schema[key] = _strict(description, schema[key], whole)
    return {"anyOf": [{"type": "null"}, schema]} if schema.pop("nullable", False) else schema


def _merged(description, schema):
    """One schema for an `allOf`, whose parts would otherwise forbid each other's fields."""
    schema = resolve(description, schema)
    if "allOf" not in schema:
        return schema
    merged = {key: value for key, value in schema.items() if key != "allOf"}
    for part in schema["allOf"]:
        part = _merged(description, part)
        ours, theirs = merged.get("properties", {}), part.get("properties", {})
        shared = {name: {"allOf": [ours[name], theirs[name]]} for name in ours.keys() & theirs}
        required = [*merged.get("required", ()), *part.get("required", ())]
        merged = part | merged | {"properties": ours | theirs | shared, "required": required}
    return merged
