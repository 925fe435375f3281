"""`metaphrase serve`: the page and the HTTP API."""

import signal
from typing import Any

import click

import metaphrase
from metaphrase.cli.options import analyzer_options
from metaphrase.extras import extra


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen; 0.0.0.0 lets other machines in.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True, help="0 takes any free port.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Answer to this host name too. May be repeated.")
@click.option("--allow-origin", multiple=True, metavar="URL", help="Let pages at this origin call the API.")
@analyzer_options
def serve(host: str, port: int, allow_host: tuple[str, ...], allow_origin: tuple[str, ...], **options: Any) -> None:
    """Serve a web page and an HTTP API on this machine."""
    with extra("serve", "serve"):
        from metaphrase.web.app import create_app
        from metaphrase.web.server import address, exit_at_once, listen, make_server

    with listen(host, port) as listener:
        analyzer = metaphrase.load(**options)
        analyzer.analyze("Prices soared.")  # loads the lazy tables now, so that the first caller does not wait
        server = make_server(create_app(analyzer, [host, *allow_host], allow_origin))
        signal.signal(signal.SIGINT, exit_at_once)  # the server passes the signal on once it has shut down
        click.echo(f"Serving at {address(listener)} (press Ctrl+C to stop)", err=True)
        server.run([listener])
