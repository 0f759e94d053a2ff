// A plain script, not a module: browsers load no modules from disk, and the game must play from there.
"use strict";
globalThis.deckprint ??= {};

deckprint.dom = (() => {
  // Children that are strings become text nodes, so a name can never become markup.
  function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
    }
    element.append(...children.flat().filter((child) => child || child === 0));
    return element;
  }

  const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
  const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const button = (label, onclick, attributes = {}) => html("button", { type: "button", onclick, ...attributes }, label);
  const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

  function image(href, [left, top, right, bottom], attributes = {}) {
    const size = { x: left, y: top, width: right - left, height: bottom - top };
    return svg("image", { href, ...size, preserveAspectRatio: "none", ...attributes });
  }

  function showDialog(label, ...children) {
    const dialog = html("dialog", { "aria-label": label, onclose: () => dialog.remove() }, ...children);
    document.body.append(dialog);
    dialog.showModal();
    return dialog;
  }

  function saveFile(blob, name) {
    const href = URL.createObjectURL(blob);
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  async function filesIn(entry) {
    if (entry.name.startsWith(".")) return [];
    if (entry.isFile) return new Promise((resolve) => entry.file((file) => resolve([file]), () => resolve([])));
    const [reader, entries] = [entry.createReader(), []];
    for (let some; (some = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])))).length; ) entries.push(...some);
    entries.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    return (await Promise.all(entries.map(filesIn))).flat();
  }

  // Files that are dropped or pasted anywhere on the page, until the signal aborts.
  function receiveFiles(receive, signal) {
    const on = (type, listener) => document.addEventListener(type, listener, { signal });
    const take = (event, files) => {
      document.body.classList.remove("dropping");
      if (!files?.length) return;
      event.preventDefault();
      receive([...files]);
    };
    on("dragover", (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    on("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
    on("drop", async (event) => {
      const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry?.()).filter(Boolean);
      if (!entries.some((entry) => entry.isDirectory)) return take(event, event.dataTransfer.files);
      take(event, []);
      event.preventDefault();
      receive((await Promise.all(entries.map(filesIn))).flat());
    });
    on("paste", (event) => take(event, event.clipboardData?.files));
  }

  function filePicker(accept, receive) {
    const onchange = ({ target }) => {
      receive([...target.files]);
      target.value = "";
    };
    return html("input", { type: "file", multiple: true, hidden: true, accept, onchange });
  }

  // One stop for the Tab key; the arrow keys move among the members.
  function arrowKeys(members) {
    const steps = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
    members.forEach((member, at) => {
      member.setAttribute("tabindex", at ? -1 : 0);
      member.addEventListener("keydown", (event) => {
        if (!(event.key in steps)) return;
        event.preventDefault();
        members.at((at + steps[event.key]) % members.length).focus();
      });
    });
  }

  function onActivate(element, action) {
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) action();
    });
  }

  return { html, svg, button, counted, image, showDialog, saveFile, receiveFiles, filePicker, arrowKeys, onActivate };
})();
