"""Serving a deck's game to this computer, without writing any file."""

from werkzeug.serving import BaseWSGIServer

from deckprint.apps.game.site import SITE_FOLDER
from deckprint.apps.server import file_response, listen, local_app
from deckprint.build import Pipeline
from deckprint.config.root import Config
from deckprint.messages.reporting import Reporter

USUAL_PORT = 8757  # a browser keeps best times and photos by address, so it should stay the same


def game_server(config: Config, port: int | None, reporter: Reporter) -> BaseWSGIServer:
    config = config.with_values("output", formats=("web",)).model_copy(update={"extras": ()})
    pipeline = Pipeline(config, config.output_folder(), reporter)
    site = pipeline.outputs.files(pipeline.outputs.printables(pipeline.packed().deck, reporter))
    files = {name.removeprefix(SITE_FOLDER): content for name, content in site}
    app = local_app()
    app.add_url_rule("/", "index", lambda: file_response(files, "index.html"))
    app.add_url_rule("/<path:name>", "file", lambda name: file_response(files, name))
    return listen(app, port, USUAL_PORT)
