// Connects the controls, the grid and the detail panel.
import { Detail } from "./detail.js";
import { byId, counted, element, thumbnail } from "./elements.js";
import { Grid } from "./grid.js";
import { findEntries, isUnsure, urlOf } from "./project.js";

const CARD_WIDTHS = [104, 144, 204, 272];
const CAPTION_HEIGHT = 42;

/** @type {Record<string, (set: import("./project.js").PictureSet) => boolean>} */
const FILTERS = {
  All: () => true,
  Sprites: (set) => set.kind === "sprite",
  Screens: (set) => set.kind === "screen",
  Sheets: (set) => set.kind === "sheet",
  Scenes: (set) => set.kind === "scene",
  Unsure: isUnsure,
};

/** @type {import("./project.js").Project} */
const project = JSON.parse(byId("project", HTMLElement).textContent ?? "");
const [search, every, play, outlines, size] = ["search", "every", "play", "outlines", "size"].map(
  (id) => byId(id, HTMLInputElement),
);
const backdrop = byId("backdrop", HTMLSelectElement);
const detail = new Detail(() => outlines.checked);
const grid = new Grid(byId("grid", HTMLElement), overviewCard, (entry) => {
  detail.open(entry);
  history.replaceState(null, "", `#${urlOf(entry.set.dir)}`);
});
let filter = "All";

/**
 * @param {import("./project.js").Entry} entry
 * @param {number} width
 * @param {number} height
 * @returns {HTMLElement}
 */
function overviewCard(entry, width, height) {
  const { set, picture } = entry;
  const folders = set.dir.split("/");
  // A member's number means little without its archive.
  const setName = folders.splice(/\/[\d_]+$/.test(set.dir) ? -2 : -1).join("/");
  const name = every.checked ? (picture?.label ?? picture?.file ?? "") : setName;
  const summary = [counted(set.pictures.length, "picture"), folders.slice(-3).join("/")];
  const note = every.checked ? setName : summary.filter(Boolean).join(" · ");
  return element(
    "button",
    { className: "card", title: set.dir },
    thumbnail(entry, width - 8, height - CAPTION_HEIGHT - 8, outlines.checked),
    element("span", { className: isUnsure(set) ? "name unsure" : "name" }, name),
    element("span", { className: "note" }, note),
  );
}

function refresh() {
  // Only stills have outlines.
  const moving = play.checked && !outlines.checked;
  const view = { query: search.value, every: every.checked, moving };
  const entries = findEntries(project.sets.filter(FILTERS[filter]), view);
  const width = CARD_WIDTHS[size.valueAsNumber];
  const current = entries.findIndex(({ set }) => set === detail.entry?.set);
  grid.show(entries, width, Math.round(width * 0.75) + CAPTION_HEIGHT + 4, current);
  const pictures = entries.reduce((sum, { set }) => sum + set.pictures.length, 0);
  const summary = every.checked
    ? counted(entries.length, "picture")
    : `${counted(entries.length, "set")}, ${counted(pictures, "picture")}`;
  byId("status", HTMLElement).textContent = entries.length ? summary : "Nothing matches.";
  for (const button of byId("filters", HTMLElement).querySelectorAll("button"))
    button.setAttribute("aria-pressed", String(button.value === filter));
}

function closeDetail() {
  detail.close();
  history.replaceState(null, "", location.pathname);
}

function openLinkedSet() {
  const index = grid.items.findIndex(({ set }) => `#${urlOf(set.dir)}` === location.hash);
  if (index < 0) return;
  detail.open(grid.items[index]);
  grid.mark(index);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  "/": () => search.select(),
  "+": () => detail.zoom(1),
  "-": () => detail.zoom(-1),
  ",": () => detail.strip.move(-1, 0),
  ".": () => detail.strip.move(1, 0),
  ArrowLeft: () => grid.move(-1, 0),
  ArrowRight: () => grid.move(1, 0),
  ArrowUp: () => grid.move(0, -1),
  ArrowDown: () => grid.move(0, 1),
  Escape: closeDetail,
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const typing = [search, size, backdrop].some((control) => control === event.target);
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
}

for (const [name, test] of Object.entries(FILTERS)) {
  const count = project.sets.filter(test).length;
  const button = element("button", { value: name }, `${name} ${count.toLocaleString("en")}`);
  button.addEventListener("click", () => {
    filter = name;
    refresh();
  });
  if (count) byId("filters", HTMLElement).append(button);
}
for (const control of [search, every, play, size]) control.addEventListener("input", refresh);
outlines.addEventListener("input", () => {
  refresh();
  detail.redraw();
});
backdrop.addEventListener("input", () => (document.body.dataset.backdrop = backdrop.value));
byId("close", HTMLElement).addEventListener("click", closeDetail);
addEventListener("keydown", onKey);
addEventListener("hashchange", openLinkedSet);

document.title = `${project.title} · celkit`;
byId("title", HTMLElement).textContent = project.title;
play.checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
refresh();
openLinkedSet();
