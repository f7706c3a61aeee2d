// Builds the page's elements. Text from a game only ever becomes text nodes.
import { urlOf } from "./project.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The scale at which a picture fits. Enlargements are whole numbers of screen pixels, to stay crisp.
 * @param {[number, number]} size
 * @param {number} width
 * @param {number} height
 * @param {number} most
 * @returns {number}
 */
export function fittingScale(size, width, height, most) {
  const scale = Math.min(width / size[0], height / size[1], most) * devicePixelRatio;
  return (scale < 1 ? scale : Math.floor(scale)) / devicePixelRatio;
}

/**
 * @param {import("./project.js").Picture} picture
 * @returns {SVGElement}
 */
function outlinesOf({ size, origin, boxes = [] }) {
  const space = "http://www.w3.org/2000/svg";
  const drawing = document.createElementNS(space, "svg");
  drawing.setAttribute("viewBox", `0 0 ${size[0]} ${size[1]}`);
  let rectangles = "";
  for (let at = 0; at < boxes.length; at += 4) {
    const [x, y, width, height] = boxes.slice(at, at + 4);
    rectangles += `M${x} ${y}h${width}v${height}h${-width}z`;
  }
  const cross = `M${origin[0] - 3} ${origin[1]}h6m-3 -3v6`;
  for (const [name, shape] of Object.entries({ objs: rectangles, origin: cross })) {
    const path = drawing.appendChild(document.createElementNS(space, "path"));
    path.setAttribute("class", name);
    path.setAttribute("d", shape);
  }
  return drawing;
}

/**
 * @param {import("./project.js").PictureSet} set
 * @param {import("./project.js").Picture} picture
 * @param {number} scale
 * @param {boolean} outlined
 * @returns {HTMLElement}
 */
export function pictureElement(set, picture, scale, outlined) {
  const image = element("img", { src: urlOf(`${set.dir}/${picture.file}`), alt: "", decoding: "sync" });
  const className = scale * devicePixelRatio < 1 ? "picture shrunk" : "picture";
  const frame = element("span", { className }, image);
  frame.style.width = `${picture.size[0] * scale}px`;
  frame.style.height = `${picture.size[1] * scale}px`;
  if (outlined && picture.boxes) frame.append(outlinesOf(picture));
  return frame;
}

/**
 * A picture, fitted and centred on the backdrop.
 * @param {import("./project.js").Entry} entry
 * @param {number} width
 * @param {number} height
 * @param {boolean} outlined
 * @returns {HTMLElement}
 */
export function thumbnail({ set, picture }, width, height, outlined) {
  const content = picture
    ? pictureElement(set, picture, fittingScale(picture.size, width, height, height / 30), outlined)
    : "no picture";
  return element("span", { className: "backdrop" }, content);
}
