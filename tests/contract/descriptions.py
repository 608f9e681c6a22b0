"""GitHub's own descriptions, which `.ci/install-contracts` puts in the virtual environment."""

import json
import sys
from functools import cache
from pathlib import Path

FOLDER = Path(sys.prefix, "contracts")
MISSING = "GitHub's descriptions of its API are not installed: run .ci/install-contracts"


def installed():
    names = ("openapi", "openapi-webhooks", "graphql-schema")
    return all((FOLDER / f"{name}.json").exists() for name in names)


@cache
def load(name):
    return json.loads((FOLDER / f"{name}.json").read_bytes())
