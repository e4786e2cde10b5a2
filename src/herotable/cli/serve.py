"""`herotable serve`: open the table."""

import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from herotable.cli.output import say
from herotable.engine.errors import Refusal

DEFAULT_PORT = 8708

app = typer.Typer(add_completion=False)


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    data: Annotated[Path | None, typer.Option(help="The folder for saved tables and characters.")] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    public_url: Annotated[str, typer.Option(help="The address at which a proxy serves the table.")] = "",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Start the table, and open it in the browser."""
    from herotable.tables.database import data_folder, open_database, say_in_use
    from herotable.web.serving import network

    if lan and not network.lan_addresses():
        raise Refusal("This machine is on no network, so the table cannot be shared. Join one first.")
    public_url = public_url and network.public_origin(public_url)
    open_database(data, "herotable.web.settings")

    from herotable.web.access import owner_key
    from herotable.web.serving import listening, server

    listener = listening.listen(port, lan=lan)
    reach = network.Reach(listener.getsockname()[1], lan, public_url)
    say_in_use(f"at {reach.local_url}")
    link = f"{reach.local_url}/?key={owner_key()}"
    say(f"herotable is open at {link}")
    say(f"That link is yours alone. Tables are saved in {data_folder()}. Ctrl+C stops it.")
    if reach.shared_urls:
        say(f"Players can reach {reach.shared_urls[0]}: invite them from the table.")
        say(f"For your own phone, scan the code at {reach.local_url}/phone/")
    sys.stdout.flush()
    if not no_browser:
        # A text browser would hold this thread until it quits.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    server.serve(listener, reach)
