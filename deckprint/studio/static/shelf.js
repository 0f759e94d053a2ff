// The list of symbols, and adding to it.
import { byId, complain, dom, request, send, sentence, setSetting, update, watch } from "./api.js";
import { drawSprite } from "./scene.js";
import { openTile } from "./tile.js";

const { html, button } = dom;
const MOST_BYTES = 100e6;
const LITTER = /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/i;
const picker = dom.filePicker("image/*,.heic,.heif,.svgz", upload);
let uploads = Promise.resolve();

function refuse(file, reason) {
  const note = html("p", { class: "notice error" }, html("span", {}, html("strong", {}, file.name), `: ${reason}`),
    button("×", () => note.remove(), { "aria-label": `Dismiss the message about ${file.name}` }));
  byId("refused").append(note);
}

function upload(chosen) {
  const files = chosen.filter(({ name }) => !LITTER.test(name));
  uploads = uploads.then(async () => {
    for (const [done, file] of files.entries()) {
      update({ uploading: { task: "Adding pictures", done, total: files.length } });
      if (file.size > MOST_BYTES) refuse(file, `this is over the limit of ${MOST_BYTES / 1e6} MB; use a smaller file`);
      else await request(`pictures?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file }).catch((error) => refuse(file, error.message));
    }
    update({ uploading: null });
  });
}

function addWords() {
  const input = byId("words");
  send("words", { typed: input.value }).then(() => (input.value = ""), complain);
}

function tileFor(tile) {
  const messages = [tile.error, ...tile.warnings].filter(Boolean);
  const picture = html("span", { class: "cutout" }, tile.faces.length ? tile.faces.map(drawSprite) : "?");
  const label = [picture, html("span", { class: "name" }, tile.name), tile.spare && html("small", {}, "left over")];
  const notes = messages.map((message) => html("p", {}, sentence(message)));
  const kind = tile.error ? "notice error" : messages.length ? "notice warning" : "";
  return html("li", { class: `${kind} ${tile.spare ? "spare" : ""}` },
    button(label, () => openTile(tile), { "aria-label": `Edit ${tile.name}` }), notes.length > 0 && html("div", {}, notes));
}

watch(["tiles"], ({ tiles }) => {
  const list = byId("tiles");
  const focused = [...list.querySelectorAll("button")].indexOf(document.activeElement);
  list.replaceChildren(...tiles.map(tileFor));
  const buttons = [...list.querySelectorAll("button")];
  dom.arrowKeys(buttons);
  buttons[focused]?.focus();
});

watch(["meter", "own"], ({ meter, own }) => {
  byId("meter").textContent = meter ? `${own ? "" : "Built in. "}${meter.text}` : "";
  byId("share").value = meter?.share ?? 0;
});

watch(["settings"], ({ settings }) => {
  byId("tiles").style.setProperty("--card", settings.card.background);
  const names = Object.keys(settings.pictures.overrides).filter((name) => settings.pictures.overrides[name].skip);
  const restore = (name) => button(`Put back ${name}`, () => setSetting(["pictures", "overrides", name, "skip"], null));
  byId("taken-out").replaceChildren(...(names.length ? [html("h3", {}, "Taken out"), ...names.map(restore)] : []));
});

document.body.append(picker);
byId("choose").addEventListener("click", () => picker.click());
byId("add-words").addEventListener("click", addWords);
byId("words").addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && addWords());
dom.receiveFiles(upload);
