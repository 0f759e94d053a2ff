"""The `deckprint` command: arguments, and no logic. Each command imports what it needs, so that `--help` is instant."""

import gc
import io
import os
import re
import signal
import sys
import warnings
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deckprint.apps.terminal import say, show_error, tell
from deckprint.messages.problems import BadValueError, DeckprintError, InputError
from deckprint.system.version import __version__

if TYPE_CHECKING:
    from collections.abc import Sequence

    from deckprint.config.root import Config
    from deckprint.system.published import Published

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

ConfigFile = Annotated[
    Path, typer.Argument(metavar="CONFIG", help="A YAML file, such as `deckprint init` writes.")
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a key, such as card.size=70mm."),
]
Port = Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]


class ListFormat(StrEnum):
    json = "json"
    csv = "csv"
    matrix = "matrix"


class CardForm(StrEnum):
    rows = "rows"
    columns = "columns"
    matrix = "matrix"
    pairs = "pairs"


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"deckprint {__version__}")
        raise typer.Exit


@app.callback()
def deckprint(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Make printable matching-card decks, in which any two cards share exactly one symbol."""


@app.command()
def init(
    folder: Annotated[
        Path | None,
        typer.Argument(
            help="A folder of pictures, a group photo, or a list of words. Default: built-in ones."
        ),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The config to write.")
    ] = Path("deck.yaml"),
    cut_out: Annotated[
        bool | None,
        typer.Option(
            "--cut-out/--no-cut-out", help="Cut out photos, downloading the models if need be. Default: ask."
        ),
    ] = None,
) -> None:
    """Write a commented config that builds at once."""
    from deckprint.apps.commands.init import write_starter
    from deckprint.apps.terminal import TerminalReporter

    def consent(models: "Sequence[Published]") -> bool:
        if cut_out or not (sys.stdin and sys.stdin.isatty()):
            return bool(cut_out)
        size = sum(model.megabytes for model in models)
        question = (
            f"Download {size:.1f} MB of models to cut out the photos? The photos stay on this computer."
        )
        return typer.confirm(question, default=True, err=True)

    with TerminalReporter() as reporter:
        write_starter(output, folder, reporter, consent, cut_out is not False)
    say(f"Wrote {output}. Build it with: deckprint build {output}")


@app.command()
def build(
    config: ConfigFile,
    output: Output = None,
    settings: Settings = None,
    watch: Annotated[bool, typer.Option("--watch", help="Build again whenever a file is saved.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only warnings and errors.")] = False,
) -> None:
    """Make the deck, verify it, and write its files."""
    from deckprint.apps.commands import build as summary
    from deckprint.apps.terminal import TerminalReporter
    from deckprint.build import build_deck
    from deckprint.config.loading import load_config

    def once(loaded: "Config") -> None:
        with TerminalReporter(quiet) as reporter:
            result = build_deck(loaded, output, reporter)
        if not quiet:
            say("\n".join([*summary.deck_lines(result), *summary.file_lines(result.folder, result.files)]))

    if watch and config.is_file():
        summary.watch(config, settings or (), once)
    else:
        once(load_config(config, settings or ()))


@app.command()
def check(config: ConfigFile, settings: Settings = None) -> None:
    """Say what would be made, with every warning. Writes nothing."""
    from deckprint.apps.commands import build as summary
    from deckprint.apps.terminal import TerminalReporter
    from deckprint.build import check_deck
    from deckprint.config.loading import load_config
    from deckprint.system.folders import require_writable

    loaded = load_config(config, settings or ())
    require_writable(loaded.output_folder())
    with TerminalReporter() as reporter:
        result = check_deck(loaded, reporter=reporter)
    say("\n".join([*summary.list_lines(result), *summary.deck_lines(result), *summary.planned_lines(result)]))


@app.command()
def lock(
    config: ConfigFile,
    deck: Annotated[
        str | None,
        typer.Option(
            "--deck", metavar="DECK", help="Another deck: its deck.json, or the fingerprint on its sheets."
        ),
    ] = None,
    settings: Settings = None,
) -> None:
    """Approve the deck that was last built. Every later build keeps its cards."""
    from deckprint.apps.commands.build import locked_lines
    from deckprint.apps.commands.lock import lock_deck
    from deckprint.apps.terminal import TerminalReporter
    from deckprint.config.loading import load_config

    loaded = load_config(config, settings or ())
    with TerminalReporter() as reporter:
        locked = lock_deck(loaded, reporter, deck)
    say("\n".join(locked_lines(locked)))


@app.command()
def design(
    config: ConfigFile,
    style: Annotated[
        ListFormat, typer.Option("--format", help="A matrix has a row for each card.")
    ] = ListFormat.json,
    settings: Settings = None,
) -> None:
    """Print the cards as symbol numbers. Needs no artwork."""
    from deckprint.apps.terminal import TerminalReporter
    from deckprint.build import make_design
    from deckprint.config.loading import load_config
    from deckprint.designs.review import format_cards
    from deckprint.designs.verify import verify_design

    made = make_design(load_config(config, settings or ()), TerminalReporter())
    verify_design(made).require()
    for line in format_cards(made, style.value):
        print(line)


@app.command()
def verify(
    file: Annotated[
        Path, typer.Argument(help="A deck.json, or a list or matrix of cards as text or a spreadsheet.")
    ],
    matches: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The symbols that cards must share.")
    ] = None,
    complete: Annotated[bool, typer.Option("--complete", help="Find the cards that the deck lacks.")] = False,
    form: Annotated[
        CardForm | None, typer.Option(help="How the file holds its cards. Default: guess.")
    ] = None,
    header: Annotated[
        bool | None, typer.Option("--header/--no-header", help="Whether the first line is a heading.")
    ] = None,
    labels: Annotated[
        bool | None, typer.Option("--labels/--no-labels", help="Whether the first column names the cards.")
    ] = None,
    delimiter: Annotated[str | None, typer.Option(metavar="MARK", help="What separates the symbols.")] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="A spreadsheet's sheet.")] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of text that is not Unicode, such as cp1250.")
    ] = None,
) -> None:
    """Check any deck against its rule, and point out likely slips."""
    from deckprint.apps.commands.verify import inspect_file
    from deckprint.apps.terminal import TerminalReporter
    from deckprint.config.values import parse_delimiter, parse_encoding
    from deckprint.symbols.lists.cards import CardReading

    try:
        reading = CardReading(
            sheet=sheet,
            encoding=encoding and parse_encoding(encoding),
            delimiter=delimiter and parse_delimiter(delimiter),
            header=header,
            form=form.value if form else None,
            labels=labels,
        )
    except BadValueError as error:
        raise InputError([error.problem]) from None
    inspection = inspect_file(file, matches, complete, TerminalReporter(), reading)
    say("\n".join(inspection.lines))
    if inspection.warning:
        tell("warning", str(inspection.warning))
    raise typer.Exit(0 if inspection.ok else 1)


@app.command()
def reprint(
    deck_json: Annotated[
        str,
        typer.Argument(
            metavar="DECK", help="The deck.json that the build wrote, or the fingerprint on the sheets."
        ),
    ],
    cards: Annotated[str, typer.Option(metavar="12,40", help="The cards' numbers; 3-7 is a range.")],
    output: Output = None,
    pictures: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the pictures are, if they have moved.")
    ] = None,
    sets: Annotated[str, typer.Option(metavar="B,D", help="The sets that lack them. Default: all.")] = "",
) -> None:
    """Print lost cards again, exactly as they were."""
    from deckprint.apps.commands.reprint import reprint_cards
    from deckprint.apps.terminal import TerminalReporter

    with TerminalReporter() as reporter:
        files = reprint_cards(
            deck_json, _card_numbers(cards), output, pictures, reporter, sets.replace(",", " ").split()
        )
    _list_files(files)


@app.command()
def explain(
    config: Annotated[Path, typer.Argument(metavar="CONFIG", help="A YAML file, or a number of symbols.")],
    output: Output = None,
    settings: Settings = None,
) -> None:
    """Draw why the deck works, with its own symbols. For a number of symbols, list the decks that they make."""
    from deckprint.apps.commands.explain import choice_lines, explain_deck
    from deckprint.apps.terminal import TerminalReporter
    from deckprint.config.loading import load_config

    if re.fullmatch("[0-9]{1,9}", str(config)) and not config.is_file():
        say("\n".join(choice_lines(int(str(config)))))
        return
    with TerminalReporter() as reporter:
        files = explain_deck(load_config(config, settings or ()), output, reporter)
    _list_files(files)


@app.command()
def themes() -> None:
    """List the themes, and how many symbols each has."""
    from deckprint.apps.commands.build import theme_lines

    say("\n".join(theme_lines()))


@app.command()
def calibrate(
    config: Annotated[
        Path | None, typer.Argument(help="For its paper and flip. Default: A4, long edge.")
    ] = None,
    output: Output = None,
    settings: Settings = None,
) -> None:
    """Write a two-sided page that shows what `back.offset` your printer needs."""
    from deckprint.apps.commands.calibrate import write_calibration
    from deckprint.config.loading import load_config, parse_config

    loaded = (
        load_config(config, settings or ())
        if config
        else parse_config("", Path("printer.yaml"), settings or ())
    )
    _list_files(write_calibration(loaded, output))
    say("Print it on both sides at 100%, and follow the steps on it.")


@app.command()
def studio(
    config: Annotated[
        Path | None,
        typer.Argument(
            help="It is created at the first change. By default deck.yaml, or else all your decks."
        ),
    ] = None,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> None:
    """Make and restyle a deck in the browser."""
    from deckprint.apps.server import listen, serve
    from deckprint.apps.studio.app import studio_app
    from deckprint.apps.studio.home import Home

    if config or Path("deck.yaml").exists():
        serve(listen(studio_app(config or Path("deck.yaml")), port), _announce, not no_browser)
    else:
        home = Home(Path.cwd())
        serve(home.server(port), _announce, not no_browser)
        home.close_studios()


@app.command()
def play(
    config: ConfigFile, port: Port = None, no_browser: NoBrowser = False, settings: Settings = None
) -> None:
    """Play the deck in the browser."""
    from deckprint.apps.commands.play import game_server
    from deckprint.apps.server import serve
    from deckprint.apps.terminal import TerminalReporter
    from deckprint.config.loading import load_config

    with TerminalReporter() as reporter:
        server = game_server(load_config(config, settings or ()), port, reporter)
    serve(server, _announce, not no_browser)


def _announce(address: str) -> None:
    say(f"Open {address} in a browser. Press Ctrl+C to stop.")


def _list_files(files: list[Path]) -> None:
    from deckprint.apps.commands.build import file_lines

    say("\n".join(file_lines(files[0].parent, files)))


def _card_numbers(typed: str) -> list[int]:
    ranges = [part.partition("-") for part in typed.replace(",", " ").split()]
    if not ranges or not all(re.fullmatch(r"[0-9]{1,5}(-[0-9]{1,5})?", "".join(part)) for part in ranges):
        raise InputError("not-card-numbers", typed=typed)
    ends = (sorted((int(first), int(last or first))) for first, _, last in ranges)
    return [number for first, last in ends for number in range(first, last + 1)]


def tune_process() -> None:
    # numpy's matrix threads would only spin; deckprint has workers of its own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # spares a search through every installed package
    gc.set_threshold(1_000_000, 20, 100)  # a build makes many objects and few cycles
    warnings.filterwarnings(
        "ignore", module=r"PIL\."
    )  # about a photo's size, or metadata that is dropped anyway
    _clean_up_on_signals()


def main() -> None:
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="deckprint")
    except DeckprintError as error:
        show_error(error)
        sys.exit(error.exit_status)
    finally:
        gc.freeze()  # spares the exit a search through every object


def _clean_up_on_signals() -> None:
    """They end the command as Ctrl+C does, so that half-written output is cleared away."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Windows has no SIGHUP, and nohup ignores it.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _hang_up)


def _hang_up(number: int, _: object) -> None:
    # A closing terminal sends two, and the second would stop the cleaning.
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
