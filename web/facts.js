// Where a set came from: its source members, the other palettes it might use, and its files.
import { element, thumbnail } from "./elements.js";
import { SURE_FROM, urlOf } from "./project.js";

/**
 * @param {import("./project.js").Source} source
 * @returns {HTMLElement}
 */
function sourceRow({ role, reference, name, confidence }) {
  const className = (confidence ?? 100) < SURE_FROM ? "unsure" : "";
  return element(
    "tr",
    {},
    element("th", {}, role),
    element("td", {}, element("code", {}, reference), name ? ` ${name}` : ""),
    element("td", { className }, confidence === undefined ? "" : `${confidence}% sure`),
  );
}

/**
 * @param {import("./project.js").PictureSet} set
 * @param {{reference: string, file?: string}} candidate
 * @returns {HTMLElement}
 */
function candidateElement(set, { reference, file }) {
  const holder = element("div", {}, element("code", {}, reference));
  if (file) {
    // The page does not list the size of these pictures, so they are fitted once they have loaded.
    const probe = element("img", { src: urlOf(`${set.dir}/${file}`) });
    probe.addEventListener("load", () => {
      /** @type {import("./project.js").Picture} */
      const picture = { file, size: [probe.naturalWidth, probe.naturalHeight], origin: [0, 0] };
      holder.prepend(thumbnail({ set, picture }, 160, 96, false));
    });
  }
  return holder;
}

/**
 * @param {import("./project.js").PictureSet} set
 * @returns {HTMLElement[]}
 */
export function factsOf(set) {
  /** @type {HTMLElement[]} */
  const parts = [element("h3", {}, "Source"), element("table", {}, ...set.sources.map(sourceRow))];
  if (set.candidates.length) {
    const candidates = set.candidates.map((candidate) => candidateElement(set, candidate));
    parts.push(
      element("h3", {}, "Other candidate palettes"),
      element("div", { className: "candidates" }, ...candidates),
      element("p", {}, 'To use one, make it this set\'s "palette" in celkit.json and extract again.'),
    );
  }
  if (set.files.length) {
    const links = set.files.map((file) =>
      element("a", { href: urlOf(file), target: "_blank", title: file }, file.replace(/.*\//, "")),
    );
    parts.push(element("h3", {}, "Files"), element("div", {}, ...links));
  }
  return parts;
}
