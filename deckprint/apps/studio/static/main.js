import { byId, dom, follow, request, settled, state, update, watch } from "./api.js";
import "./settings.js";
import "./destination.js";
import { flush } from "./editor.js";
import "./preview.js";
import "./shelf.js";
import "./history.js";
import "./lock.js";
import { refuseDownload } from "./messages.js";
import "./supply.js";
import "./welcome.js";
import "./words.js";

const downloadButtons = [...document.querySelectorAll("[data-download]")];

async function download(button) {
  const kind = button.dataset.download;
  update({ downloading: true });
  try {
    await flush();
    await state.uploads;
    await settled();
    const response = await request(`download/${kind}`, { method: "POST" });
    dom.saveFile(await response.blob(), decodeURIComponent(response.headers.get("X-File-Name")));
  } catch (error) {
    refuseDownload(error);
  }
  update({ downloading: false });
  button.focus({ preventScroll: true });
}

for (const button of downloadButtons) button.addEventListener("click", () => download(button));

watch(["problems", "downloading", "lost", "unsaved", "uploading"], ({ problems, downloading, lost, uploading }) => {
  for (const button of downloadButtons) button.disabled = Boolean(downloading || lost || (problems?.length && !uploading));
});

watch(["busy", "download", "downloading", "uploading", "fetching"], ({ busy, download, downloading, uploading, fetching }) => {
  const work = fetching ?? uploading ?? (downloading ? (download ?? { task: "Preparing your files" }) : busy);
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

watch(["hasHome"], ({ hasHome }) => (byId("home").hidden = !hasHome));

addEventListener("beforeunload", (event) => (state.unsaved || state.saving || state.uploading) && event.preventDefault());
follow();
