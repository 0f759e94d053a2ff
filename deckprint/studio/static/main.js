import { byId, complain, dom, follow, request, sentence, settled, state, update, watch } from "./api.js";
import "./controls.js";
import { flush } from "./editor.js";
import "./preview.js";
import "./shelf.js";

const { html } = dom;
const downloadButtons = [...document.querySelectorAll("[data-download]")];

async function download(kind) {
  update({ downloading: true });
  try {
    await flush();
    await settled();
    const response = await request(`download/${kind}`, { method: "POST" });
    dom.saveFile(await response.blob(), decodeURIComponent(response.headers.get("X-File-Name")));
  } catch (error) {
    complain(error);
  }
  update({ downloading: false });
  document.querySelector(`[data-download=${kind}]`).focus();
}

for (const button of downloadButtons) button.addEventListener("click", () => download(button.dataset.download));

watch(["problems", "downloading", "lost", "unsaved"], ({ problems, downloading, lost }) => {
  for (const button of downloadButtons) button.disabled = Boolean(downloading || lost || problems?.length);
});

watch(["busy", "download", "downloading", "uploading"], ({ busy, download, downloading, uploading }) => {
  const work = uploading ?? (downloading ? (download ?? { task: "Preparing your files" }) : busy);
  const [label, bar] = byId("busy").children;
  byId("busy").hidden = !work;
  label.textContent = work?.task ?? "";
  if (work?.total) bar.value = work.done / work.total;
  else bar.removeAttribute("value");
});

watch(["saving", "unsaved", "file", "lost"], ({ saving, unsaved, file, lost }) => {
  const text = lost ? "Not connected" : saving ? "Saving…" : unsaved ? "Not saved" : file?.text ? "Saved" : "";
  Object.assign(byId("saved"), { textContent: text, className: saving ? "quiet" : lost || unsaved ? "bad" : "good" });
});

watch(["summary", "problems"], ({ summary, problems }) => (byId("summary").textContent = problems?.length ? "" : (summary ?? "")));

watch(["problems", "warnings", "lost"], ({ problems = [], warnings = [], lost }) => {
  // While the deck is only short of pictures, that is the next step and no mistake.
  const kindOf = ({ code }) => (code === "too-few-symbols" ? "" : "error");
  const notice = (kind, { message }) => html("p", { class: `notice ${kind}` }, sentence(message));
  byId("problems").replaceChildren(...(lost
    ? [notice("error", { message: lost })]
    : [...problems.map((problem) => notice(kindOf(problem), problem)), ...warnings.map((warning) => notice("warning", warning))]));
});

addEventListener("beforeunload", (event) => (state.unsaved || state.saving || state.uploading) && event.preventDefault());
follow();
