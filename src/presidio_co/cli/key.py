"""`presidio-co key`: a new API key for the service."""

import typer

from presidio_co.service.keys import hash_of, new_key


def key() -> None:
    """Print a new API key and its hash.

    Give the key to the client. List the hash in the tenant's policy, under `service: {api_keys: ...}`.
    """
    secret = new_key()
    typer.echo(f"key:  {secret}\nhash: {hash_of(secret)}")
