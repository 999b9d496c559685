// Keeps the JSON, the tree, the sliders and the picture in step. The JSON text is the only state of the scene.

import * as api from "./api.js";
import { createClock } from "./clock.js";
import { createControls } from "./controls.js";
import { position } from "./properties.js";
import { format, get, hasGeometry, parse, put, viewAt } from "./scene.js";
import * as sharing from "./sharing.js";
import { createSpans } from "./spans.js";
import * as stage from "./stage.js";
import * as storage from "./storage.js";
import { createTree, displayName } from "./tree.js";

const byId = (id) => document.getElementById(id);
const editor = byId("json");
const [examples, presets, photos] = await Promise.all([
  fetch("playground/examples.json").then((reply) => reply.json()), api.presetNames(), storage.loadPhotos(),
]);
const fromExample = (index) => ({ example: index, text: format(examples[index].scene), selected: examples[index].selected, size: null });
let state = storage.loadState() ?? fromExample(0);
let inspection = null;
let motion = {};

const work = () => ({ text: state.text, photos: new Map([...photos].filter(([name]) => state.text.includes(JSON.stringify(name)))) });
const windowQuery = () => ({
  ...(state.size && { size: state.size.join("x") }), ...(state.appearance && { appearance: state.appearance }),
});
const selectedEntry = () => inspection?.views.find(({ path }) => path === state.selected) ?? inspection?.views[0];

const clock = createClock(refresh);
const shownQuery = () => ({ ...windowQuery(), ...clock.query() });
const showTree = createTree(byId("tree"), select);
const showSpans = createSpans(select);
const showControls = createControls(byId("controls"), {
  edit,
  resize(index, value) {
    if (value > 0) update({ size: (state.size ?? inspection.canvas.slice(2)).with(index, value) });
  },
  setAppearance: (appearance) => update({ appearance }),
});

function show() {
  if (editor.value !== state.text) editor.value = state.text;
  byId("example").value = state.example;
  byId("lesson").textContent = examples[state.example]?.lesson ?? "";
  const entry = selectedEntry();
  const scene = parse(state.text);
  const view = entry && viewAt(scene, entry.path);
  const nameOf = (other) => displayName(other, viewAt(scene, other.path));
  showControls(view, entry, { size: state.size ?? inspection?.canvas.slice(2), appearance: state.appearance });
  if (!entry) return;
  showTree(inspection.views, entry.path, nameOf);
  showSpans(motion, entry.path, nameOf);
  stage.showGeometry(inspection, entry);
  byId("selected-name").textContent = nameOf(entry);
  byId("placed-note").hidden = !view || hasGeometry(view);
}

function showMessages(texts, className) {
  byId("messages").replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("li"), { textContent, className })));
}

let toastTimer;
function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 4000);
}

// At most two versions are on their way, so a fast slider cannot fill the server's queue.
const requests = { sent: 0, shown: 0, open: 0, isStale: false };

async function refresh() {
  requests.isStale = requests.open === 2;
  if (requests.isStale) return;
  const number = ++requests.sent;
  requests.open += 1;
  const replies = await Promise.allSettled([
    api.inspect(work(), shownQuery()), api.render(work(), { ...shownQuery(), "longest-side": stage.pictureSide() }),
  ]);
  requests.open -= 1;
  if (requests.isStale) refresh();
  if (number < requests.shown) return;
  requests.shown = number;

  const failure = replies.find(({ reason }) => reason);
  if (failure) return showMessages([failure.reason.message], "error");
  inspection = replies[0].value;
  stage.showPicture(replies[1].value.image);
  showMessages(replies[1].value.warnings, "warning");
  show();
  if (state.text !== timedText) measureMotion();
}

// Only an inspection at a time tells how long the motion lasts, and when views show.
let timedText;
async function measureMotion() {
  const text = (timedText = state.text);
  const mayMove = /animations|video|timing|\.(gif|webp|a?png|avif|jxl|json|tgs|lottie)"|data:/i.test(text);
  const report = mayMove ? await api.inspect(work(), { time: 0 }).catch(() => ({})) : {};
  if (text !== timedText) return;
  motion = report;
  clock.setDuration(motion.duration ?? 0);
  show();
}

function update(changes) {
  state = { ...state, ...changes };
  show();
  refresh();
  storage.saveState(state);
}

function select(path) {
  state.selected = path;
  show();
  storage.saveState(state);
}

/** Changes the selected view in the JSON. */
function edit(change) {
  const [scene, entry] = [parse(state.text), selectedEntry()];
  const view = entry && viewAt(scene, entry.path);
  if (!view) return toast("Mend the JSON first.");
  change(view, entry);
  update({ text: format(scene) });
}

stage.listen({
  async pick(point) {
    const { hit, views } = await api.inspect(work(), { ...shownQuery(), hit: point.join(",") }).catch(() => ({}));
    const entry = hit && views.find(({ id, path }) => (id ?? path) === hit);
    if (entry) select(entry.path);
    return entry;
  },
  beginMove() {
    let start;
    return (distance) => edit((view, entry) => {
      start ??= position(view).map((axis) => axis.read(view, entry));
      position(view).forEach((axis, index) => axis.write(view, entry, Math.round(2 * (start[index] + distance[index])) / 2));
    });
  },
});

async function openInterface(file) {
  try {
    update({ example: -1, text: await api.importInterface(file), selected: "root", size: null });
  } catch (error) {
    showMessages([error.message], "error");
  }
}

async function addFile(file) {
  if (file) await (/\.(xib|storyboard|nib|json|tgs|lottie)$/i.test(file.name) ? openInterface : addPhoto)(file);
}

async function addPhoto(file) {
  // The name also names a part of the request and a word of a command.
  const name = file.name.replace(/[^\p{L}\p{N} ._()-]|^scene$/gu, "_");
  const kept = work().photos.set(name, new Blob([await file.arrayBuffer()]));
  photos.clear();
  for (const pair of kept) photos.set(...pair);
  await storage.savePhotos(photos);
  edit((view) => {
    const isVideo = /\.(mp4|m4v|mov|webm|mkv|avi|m?2?ts)$/i.test(name) || file.type.startsWith("video/");
    put(view, "image", isVideo ? undefined : name);
    put(view, "video", isVideo ? name : undefined);
    if (!get(view, "contentMode")) Object.assign(view, { contentMode: "scaleAspectFill", clipsToBounds: true });
  });
}

async function exportVideo(query) {
  const [bar, button] = [byId("progress"), byId("export")];
  [bar.value, bar.hidden, button.disabled] = [0, false, true];
  try {
    return await api.renderAsJob(work(), query, (share) => { bar.value = share; });
  } finally {
    [bar.hidden, button.disabled] = [true, false];
  }
}

/** Runs an action with the export that the chosen preset gives. */
const withExport = (action) => async () => {
  const query = byId("preset").value ? { ...windowQuery(), preset: byId("preset").value } : shownQuery();
  try {
    const { image, warnings } = await (/-(video|animated)$/.test(query.preset) ? exportVideo(query) : api.render(work(), query));
    showMessages(warnings, "warning");
    await action(image, sharing.fileName(query, image), query);
  } catch (error) {
    showMessages([error.message], "error");
  }
};

async function copy(command) {
  // Browsers give the clipboard only to pages on loopback or HTTPS.
  if (!navigator.clipboard) return showMessages([command], "warning");
  await navigator.clipboard.writeText(command);
  toast(work().photos.size ? "Copied. Run it in the folder that holds your files." : "Copied.");
}

byId("export").addEventListener("click", withExport((image, name) => {
  sharing.download(image, name);
  toast(`${name}, ${Math.ceil(image.size / 1000)} KB`);
}));
byId("copy-render").addEventListener("click", withExport((_, name, query) => copy(sharing.renderCommand(work(), query, name))));
byId("copy-curl").addEventListener("click", withExport((_, name, query) => copy(sharing.curlCommand(work(), query, name, api.hasToken()))));
byId("choose-file").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => addFile(target.files[0]).finally(() => { target.value = ""; }));
byId("example").addEventListener("change", ({ target }) => update(fromExample(Number(target.value))));
editor.addEventListener("input", () => update({ text: editor.value }));
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") addFile(event.dataTransfer.files[0]);
  });
}

byId("example").append(Object.assign(new Option("Your file", -1), { hidden: true }), ...examples.map(({ name }, index) => new Option(name, index)));
byId("preset").append(...presets.map((name) => new Option(name)));
update({});
