"""`presidio-co policy check|show|suggest|schema`."""

import json
from typing import Annotated

import typer

from presidio_co.cli.files import FormatOption, InspectedFile, inspecting
from presidio_co.cli.options import ContactsOption, ContextOption, PolicyOption, load_contacts

app = typer.Typer(help="Check and inspect policies.", no_args_is_help=True)


@app.command()
def check(policies: Annotated[list[str], typer.Argument(help="Bundled names or YAML files.")]) -> None:
    """Load each policy with its contacts and its model, and report every one that fails."""
    from presidio_co.errors import PolicyError, PresidioCoError
    from presidio_co.masking.tenant import Tenant
    from presidio_co.policy.loader import load_policy

    failed = False
    for source in policies:
        try:
            tenant = Tenant(load_policy(source))
            for context in tenant.policy.contexts:
                tenant.profile(context)
        except PresidioCoError as error:
            # A policy's own mistakes name their file, and a missing model does not.
            where = "" if isinstance(error, PolicyError) else f"{source}: "
            for problem in str(error).splitlines():
                typer.echo(f"error: {where}{problem}", err=True)
            failed = True
        else:
            directory = tenant.policy.directory
            typer.echo(f"{source}: ok" + ("" if directory is None else f", contacts: {len(directory)}"))
    raise typer.Exit(int(failed))


@app.command()
def show(
    policy: Annotated[str, typer.Argument(help="A bundled name or a YAML file.")] = "default",
    context: ContextOption = None,
) -> None:
    """Print a policy as it applies, with everything that it inherits."""
    import yaml

    from presidio_co.policy.loader import load_policy
    from presidio_co.policy.report import in_full

    settings = in_full(load_policy(policy), context)
    typer.echo(
        yaml.safe_dump(settings, allow_unicode=True, sort_keys=False, default_flow_style=None, width=120), nl=False
    )


@app.command()
def suggest(
    file: InspectedFile, policy: PolicyOption = "default", contacts: ContactsOption = None, format: FormatOption = None
) -> None:
    """Print a `fields:` block for a table, with the share of each column that matched. It prints no values."""
    from presidio_co.errors import InputError
    from presidio_co.masking.tenant import Tenant
    from presidio_co.policy.loader import load_policy
    from presidio_co.tuning.suggestion import suggested_fields

    scope = Tenant(load_policy(policy)).scope(contacts=load_contacts(contacts))
    with inspecting(file, format, policy, None, contacts) as chunks:
        if len(lines := list(suggested_fields(chunks, scope))) == 1:
            raise InputError("it has no keys or column titles; give a table with a header, or JSON")
    typer.echo("\n".join(lines))


@app.command()
def schema() -> None:
    """Print the JSON Schema of policy files, for editors."""
    from presidio_co.policy.schema import json_schema

    typer.echo(json.dumps(json_schema(), ensure_ascii=False, indent=2))
