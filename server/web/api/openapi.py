"""Writes each route's roles into the OpenAPI document, from the marks that enforce them."""

import re
from typing import Any

from flask import current_app

from touchplot.server.store.tables import ID_PATTERN
from touchplot.server.web.access import roles_for

SCHEME = "Bearer"
ERROR = {"application/json": {"schema": {"$ref": "#/components/schemas/HTTPError"}}}


def add_access(spec: Any) -> Any:
    spec["components"]["securitySchemes"] = {SCHEME: {"type": "http", "scheme": "bearer"}}
    for rule in current_app.url_map.iter_rules():
        operations = spec["paths"].get(re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule), {})
        for method in operations.keys() & {method.lower() for method in rule.methods or ()}:
            operation = operations[method]
            operation["responses"]["default"] = {"description": "Any other refusal or fault.", "content": ERROR}
            if roles := roles_for(rule.endpoint):
                operation.update({"security": [{SCHEME: []}], "x-roles": list(roles)})
            for parameter in operation.get("parameters", []):
                if f"<id:{parameter['name']}>" in rule.rule:
                    parameter["schema"] = {"type": "string", "pattern": f"^({ID_PATTERN})$"}
    return spec
