"""Results go to stdout; notes, warnings and errors to stderr."""

import re

import typer

from deckprint.errors import DeckprintError, InputError

_MOST_ERRORS = 30


def say(line: str) -> None:
    typer.echo(_harmless(line))


def tell(kind: str, message: str) -> None:
    color = {"error": "red", "warning": "yellow"}.get(kind, "cyan")
    typer.echo(f"{typer.style(f'{kind}:', fg=color, bold=True)} {_harmless(message)}", err=True)


def show_error(error: DeckprintError) -> None:
    messages = list(map(str, error.problems)) if isinstance(error, InputError) else [str(error)]
    for message in messages[:_MOST_ERRORS]:
        tell("error", message)
    if len(messages) > _MOST_ERRORS:
        tell("error", f"and {len(messages) - _MOST_ERRORS:,} more")


def _harmless(text: str) -> str:
    """A file's name must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)
