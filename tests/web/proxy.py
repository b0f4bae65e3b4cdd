"""A proxy on this machine, which can add HTTPS or fall silent without closing anything."""

import asyncio
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace

_FORWARDED = b" HTTP/1.1\r\nX-Forwarded-Proto: https\r\nX-Forwarded-For: 127.0.0.1\r\n"


def certificate(folder):
    files = folder / "certificate.pem", folder / "key.pem"
    command = "openssl req -x509 -nodes -subj /CN=localhost -newkey rsa:2048"
    subprocess.run([*command.split(), "-out", files[0], "-keyout", files[1]], capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*files)
    return context


@contextmanager
def proxy_to(site, tls=None):
    """While it `is_silent`, any connection that carries something is dead from then on."""
    proxy = SimpleNamespace(is_silent=False)
    started, port = threading.Event(), int(site.address.rpartition(":")[2])

    async def relay(*page):
        server, is_dead = await asyncio.open_connection("127.0.0.1", port), False

        async def carry(reader, writer):
            nonlocal is_dead
            with suppress(OSError):
                while data := await reader.read(65536):
                    if not (is_dead := is_dead or proxy.is_silent):
                        writer.write(data.replace(b" HTTP/1.1\r\n", _FORWARDED) if tls else data)
            if not is_dead:
                writer.close()

        try:
            await asyncio.gather(carry(page[0], server[1]), carry(server[0], page[1]))
        except asyncio.CancelledError:
            pass
        finally:
            for _, writer in (page, server):
                writer.transport.abort()

    async def run():
        listener = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=tls)
        own_port = listener.sockets[0].getsockname()[1]
        proxy.address = f"{'https' if tls else 'http'}://127.0.0.1:{own_port}"
        proxy.loop, proxy.stop = asyncio.get_running_loop(), asyncio.Event()
        started.set()
        await proxy.stop.wait()
        listener.close()

    thread = threading.Thread(target=asyncio.run, args=(run(),))
    thread.start()
    started.wait()
    try:
        yield proxy
    finally:
        proxy.loop.call_soon_threadsafe(proxy.stop.set)
        thread.join()
