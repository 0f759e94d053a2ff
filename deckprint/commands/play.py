"""Serving a deck's game to this computer, without writing any file."""

from werkzeug.serving import BaseWSGIServer

from deckprint.build import check_deck
from deckprint.config.model import Config
from deckprint.deckfile.writer import deck_json
from deckprint.game.site import site_files
from deckprint.outputs.printables import Printables
from deckprint.reporting import Reporter
from deckprint.web.server import file_response, listen, local_app

USUAL_PORT = 8757  # a browser keeps best times and photos by address, so it should stay the same


def game_server(config: Config, port: int | None, reporter: Reporter) -> BaseWSGIServer:
    config = config.with_values("output", formats=("web",)).model_copy(update={"extras": ()})
    build = check_deck(config, reporter=reporter)
    record = deck_json(build.deck, config, None, Printables(build.deck, build.press, reporter).credits)
    files = site_files(build.deck, build.press.style, record, reporter)
    app = local_app()
    app.add_url_rule("/", "index", lambda: file_response(files, "index.html"))
    app.add_url_rule("/<path:name>", "file", lambda name: file_response(files, name))
    return listen(app, port, USUAL_PORT)
