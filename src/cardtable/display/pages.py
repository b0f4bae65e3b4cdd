"""The one style of report: a page that needs no network, and reads well on a phone."""

from pathlib import Path

import jinja2


def page_templates(*folders: Path) -> jinja2.Environment:
    """Those in the folders, which may extend `page.html`."""
    loader = jinja2.FileSystemLoader([Path(__file__).with_name("templates"), *folders])
    return jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
