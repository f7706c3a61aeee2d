// The panel that shows one set: a zoomable picture, the set's other pictures, and its facts.
import { byId, element, fittingScale, pictureElement, thumbnail } from "./elements.js";
import { factsOf } from "./facts.js";
import { Grid } from "./grid.js";
import { urlOf } from "./project.js";

const STRIP_CARD = 76;
const MOST_ZOOM = 32;

export class Detail {
  /** @type {import("./project.js").Entry | undefined} */
  entry;
  #panel = byId("detail", HTMLElement);
  #viewer = byId("viewer", HTMLElement);
  #scale = 1;
  #outlined;

  /** @param {() => boolean} outlined whether OBJ outlines are on */
  constructor(outlined) {
    this.#outlined = outlined;
    /** @type {Grid<import("./project.js").Entry>} */
    this.strip = new Grid(
      byId("strip", HTMLElement),
      (entry, width, height) =>
        element(
          "button",
          { className: "card", title: entry.picture?.label ?? entry.picture?.file },
          thumbnail(entry, width - 6, height - 6, false),
        ),
      (entry) => this.#view(entry),
    );
    byId("zoom-in", HTMLElement).addEventListener("click", () => this.zoom(1));
    byId("zoom-out", HTMLElement).addEventListener("click", () => this.zoom(-1));
  }

  /** @param {import("./project.js").Entry} entry */
  open(entry) {
    const { set } = entry;
    this.#panel.hidden = false;
    this.strip.scroller.hidden = set.pictures.length < 2;
    byId("detail-name", HTMLElement).textContent = set.dir;
    byId("facts", HTMLElement).replaceChildren(...factsOf(set));
    const entries = set.pictures.map((picture) => ({ set, picture }));
    const current = entries.findIndex(({ picture }) => picture === entry.picture);
    this.strip.show(entries, STRIP_CARD, STRIP_CARD, current);
    this.#view(entry);
  }

  close() {
    this.entry = undefined;
    this.#panel.hidden = true;
  }

  /** @param {number} direction 1 or -1 */
  zoom(direction) {
    const pixels = Math.floor(this.#scale * devicePixelRatio + 0.01);
    const next = pixels + direction * Math.max(1, Math.floor(pixels / 4));
    this.#scale = Math.min(Math.max(next, 1), MOST_ZOOM) / devicePixelRatio;
    this.redraw();
  }

  redraw() {
    const caption = byId("caption", HTMLAnchorElement);
    const zoom = byId("zoom", HTMLElement);
    if (!this.entry?.picture) {
      this.#viewer.replaceChildren();
      caption.textContent = zoom.textContent = "";
      return;
    }
    const { set, picture } = this.entry;
    this.#viewer.replaceChildren(pictureElement(set, picture, this.#scale, this.#outlined()));
    caption.href = urlOf(`${set.dir}/${picture.file}`);
    caption.textContent = [picture.file, picture.label, picture.size.join(" × ")]
      .filter(Boolean)
      .join(" · ");
    zoom.textContent = `${Number((this.#scale * devicePixelRatio).toFixed(2))}×`;
  }

  /** @param {import("./project.js").Entry} entry */
  #view(entry) {
    this.entry = entry;
    const { offsetWidth, offsetHeight } = this.#viewer;
    this.#scale = fittingScale(entry.picture?.size ?? [1, 1], offsetWidth - 8, offsetHeight - 8, 8);
    this.redraw();
  }
}
