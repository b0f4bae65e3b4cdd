"""What a request holds."""

from typing import Annotated, Any

from fastapi import Depends, Request

from cardtable.support.files.text import MEGABYTE
from cardtable.tracker.filters.terms import HandFilter
from cardtable.web import messages
from cardtable.web.serving.app import body_of

_NOT_FILTERS = {"order", "ascending", "offset", "leak", "tag"}


def sent(kind: object) -> Any:
    """A dependency: the request's JSON, as this type."""

    async def read(request: Request) -> Any:
        return messages.decode(await body_of(request, MEGABYTE), kind)

    return Depends(read)


def _filter(request: Request) -> HandFilter:
    pairs = request.query_params.multi_items()
    return HandFilter.from_query(pair for pair in pairs if pair[0] not in _NOT_FILTERS)


Wanted = Annotated[HandFilter, Depends(_filter)]
