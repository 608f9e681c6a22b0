"""Hold a webhook's payload against @octokit/openapi-webhooks."""

from tests.contract import schemas
from tests.contract.descriptions import load


def problems(event, payload):
    description = load("openapi-webhooks")
    name = "-".join(filter(None, [event, payload.get("action")])).replace("_", "-")
    if name not in description["webhooks"]:
        return ["GitHub sends no such event"]
    body = description["webhooks"][name]["post"]["requestBody"]
    schema = body["content"]["application/json"]["schema"]
    return schemas.problems(description, schema, payload, whole=False)
