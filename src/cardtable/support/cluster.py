"""Work on a Dask cluster."""

import logging
import pickle
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Any, TypeVar

from cardtable.errors import CardtableError, InputError, printable

Shared = TypeVar("Shared")
Item = TypeVar("Item")
T = TypeVar("T")


def connect(address: str) -> Any:
    """A client, which the caller closes."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: install cardtable's extra [cluster]") from None
    try:
        return Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None


def as_they_finish(
    address: str, job: Callable[[Shared, Item], T], shared: Shared, items: Iterable[Item]
) -> Generator[T, None, None]:
    """The job's result for each item, in no order. The scheduler makes up for a lost worker."""
    with closing(connect(address)) as client:
        from distributed import as_completed

        if not client.nthreads():
            logging.getLogger("cardtable").info("Waiting for a Dask worker to join...")
        # Pickled, since Dask would look into the arguments for tasks of its own.
        parcel = client.submit(bytes, pickle.dumps((job, shared)))
        futures = [client.submit(_do, parcel, pickle.dumps(item), pure=False) for item in items]
        for future in as_completed(futures, loop=client.loop):
            yield result_of(future, "do a job")


def result_of(future: Any, work: str) -> Any:
    """Whatever went wrong on a worker comes as one of our own errors."""
    try:
        return future.result()
    except CardtableError:
        raise
    except Exception as error:
        reason = printable(f"{type(error).__name__}: {error}", 300)
        raise CardtableError(f"the cluster could not {work}: {reason}") from None


def _do(parcel: bytes, item: bytes) -> object:
    job, shared = pickle.loads(parcel)
    return job(shared, pickle.loads(item))
