"""`cardtable serve`"""

import click


@click.command()
def serve() -> None:
    """Host tables in the browser."""
