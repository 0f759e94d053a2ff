"""A JSON Schema of the config, from which editors offer completion."""

import json
from typing import Any

from deckprint.config.model import Config

SCHEMA_FILE = ".deckprint.schema.json"
SCHEMA_TITLE = "deckprint config"
_SHORTHANDS = {
    "Back": ["boolean", "string"],
    "Border": ["boolean", "string", "number"],
    "DesignSection": ["string"],
    "TitleSection": ["boolean", "string", "number"],
}


def schema_text() -> str:
    schema = _tidied(Config.model_json_schema())
    definitions, item = schema["$defs"], {"$ref": "#/$defs/SymbolItem"}
    for name, types in {**_SHORTHANDS, "SymbolItem": ["string", "number", "boolean", "null"]}.items():
        definitions[name]["type"] = ["object", *types]
    description = schema["properties"]["symbols"]["description"]
    schema["properties"]["symbols"] = {
        "description": description,
        "anyOf": [item, {"type": "array", "items": item}],
    }
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": SCHEMA_TITLE}
    return json.dumps(header | schema, indent=1, ensure_ascii=False) + "\n"


def _tidied(node: Any) -> Any:
    """Without generated titles, without null as a choice, and with bounds that pydantic left untranslated."""
    if isinstance(node, list):
        return [_tidied(entry) for entry in node]
    if not isinstance(node, dict):
        return node
    choices = [choice for choice in node.get("anyOf", []) if choice != {"type": "null"}]
    if len(choices) == 1:
        node = {key: value for key, value in node.items() if key != "anyOf"} | choices[0]
    names = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum"}
    return {
        names.get(key, key): _tidied(value)
        for key, value in node.items()
        if not (key == "title" and isinstance(value, str)) and (key, value) != ("default", None)
    }
