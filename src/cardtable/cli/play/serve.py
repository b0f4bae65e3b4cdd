"""`cardtable serve`"""

from contextlib import closing
from pathlib import Path

import click

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice
from cardtable.cli.common.signals import closing_before_termination
from cardtable.errors import printable

port_flag = click.option(
    "--port",
    type=flags.PORT,
    default=8000,
    metavar="N",
    help="By default 8000; 0 takes any free one.",
)
cert_flag = click.option(
    "--cert",
    type=flags.FILE,
    metavar="FILE",
    help="For HTTPS: the certificate and its chain, as PEM.",
)
key_flag = click.option("--key", type=flags.FILE, metavar="FILE", help="Its private key, as PEM.")


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Where to listen. By default only this machine can connect; 0.0.0.0 lets friends in.",
)
@port_flag
@cert_flag
@key_flag
@click.option(
    "--data",
    type=flags.FILE,
    metavar="DIR",
    help="Where tables are kept. By default cardtable's folder among your settings.",
)
@flags.game_files_flag
def serve(host: str, port: int, cert: Path | None, key: Path | None, data: Path | None) -> None:
    """Host tables in the browser.

    Open the address that it prints, choose a game, and send friends the invitation. Tables go on
    where they were when the server starts again.

    \b
    Example: cardtable serve --host 0.0.0.0
    """
    from cardtable.web import addresses
    from cardtable.web.journal import Journal
    from cardtable.web.limits import ServerLimits
    from cardtable.web.live.lobby import Lobby
    from cardtable.web.serving import server
    from cardtable.web.serving.menu import menu

    host = host.strip("[]") or "127.0.0.1"  # An empty host would mean every interface.
    certificate = server.certificate_in(cert, key)
    data = data or Path(click.get_app_dir("cardtable"))
    with (
        closing_before_termination(),
        server.listen(host, port) as listener,
        closing(Journal(data)) as journal,
    ):
        port = listener.getsockname()[1]
        shared_host = addresses.shared_host(host)
        own_host = "127.0.0.1" if host in ("0.0.0.0", "::") else host
        address = addresses.web_address(shared_host or own_host, port, bool(certificate))
        lobby = Lobby(journal, ServerLimits())
        app = server.make_server(lobby, address if shared_host else None, certificate)
        menu()  # This loads the games, which the first visitor should not wait for.
        server.tune_process(lobby.limits.connections)
        print(f"Tables are at {address}", flush=True)
        if addresses.is_loopback(host):
            notice("Only this machine can connect. To let friends in, add --host 0.0.0.0.")
        notice(f"They are kept in {printable(str(data))}. Press Ctrl+C to stop.")
        app.run([listener])
