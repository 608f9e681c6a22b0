"""Hold a GraphQL query and its answer against @octokit/graphql-schema."""

from functools import cache

from graphql import build_client_schema, graphql_sync

from tests.contract.descriptions import load


@cache
def _schema():
    return build_client_schema(load("graphql-schema"), assume_valid=True)


def problems(body, answer):
    """Run the query on the real schema, over the fake's answer, which must come out unchanged."""
    data = answer.get("data")
    result = graphql_sync(
        _schema(),
        body["query"],
        data or {},
        variable_values=body.get("variables"),
        field_resolver=lambda parent, info, **_: parent[info.path.key],
        type_resolver=_type_of,
    )
    # An error with a path is about the data, of which a refusal has none.
    errors = [error for error in result.errors or () if data or not error.path]
    if errors or not data:
        return [f"{'.'.join(map(str, e.path or ['query']))}: {e.message}" for e in errors]
    return [] if result.data == data else [f"the answer would be {result.data}, not {data}"]


def _type_of(value, info, abstract):
    """Answers seldom name their type: take one that has their fields, a fragment's if possible."""
    selected = (each for node in info.field_nodes for each in node.selection_set.selections)
    named = {each.type_condition.name.value for each in selected if each.kind == "inline_fragment"}
    best = max(
        info.schema.get_possible_types(abstract),
        key=lambda kind: (value.keys() <= kind.fields.keys(), kind.name in named),
    )
    return value.get("__typename", best.name)
