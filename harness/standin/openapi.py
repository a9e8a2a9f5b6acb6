"""Checks requests against Discord's own description of its API, if PARKBOT_OPENAPI names a copy of it."""

import json
import os
from functools import cache
from pathlib import Path

from harness.standin.refusals import Malformed


def check(method, path, body):
    """`path` is a template, with the description's names for its parts."""
    if file := os.environ.get("PARKBOT_OPENAPI"):
        from jsonschema.exceptions import best_match

        if error := best_match(_validator(file, method, path).iter_errors(body)):
            raise Malformed(".".join(map(str, error.absolute_path)) or "body", error.message[-300:])


@cache
def _description(file):
    description = json.loads(Path(file).read_bytes())
    # Discord takes an id as a number too, and discord.py sends some that way.
    description["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return description


@cache
def _validator(file, method, path):
    from jsonschema import Draft202012Validator

    description = _description(file)
    operation = description["paths"].get(path, {}).get(method.lower())
    if operation is None:
        raise Malformed("route", f"{method} {path} is not in the description.")
    schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    return Draft202012Validator({**schema, "components": description["components"]})
