"""What the API accepts as an id and as a name."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints
from werkzeug.routing import BaseConverter

from touchplot.server.store.tables import ID_PATTERN
from touchplot.server.text import printable

Id = Annotated[str, StringConstraints(pattern=f"^({ID_PATTERN})$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100), AfterValidator(printable)]


class IdConverter(BaseConverter):
    """`<id:name>` in a route. Anything else is not found, and never reaches the database."""

    regex = f"(?:{ID_PATTERN})"
