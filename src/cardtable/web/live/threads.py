"""Slow work is done on threads, so that no table waits for another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

BOT_THREADS = ThreadPoolExecutor(64, "bot")  # For bots and hints.
DOWNLOAD_THREADS = ThreadPoolExecutor(2, "download")  # For downloads, which can queue.


async def run_on(threads: ThreadPoolExecutor, work: Callable[..., T], *arguments: object) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, work, *arguments)
