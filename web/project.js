// The data that celkit puts in the page, and what can be derived from it.

/**
 * @typedef {object} Picture
 * @property {string} file
 * @property {string} [label]
 * @property {[number, number]} size
 * @property {[number, number]} origin
 * @property {boolean} [animated]
 * @property {number[]} [boxes] x, y, width and height of each OBJ
 *
 * @typedef {object} Source
 * @property {string} role
 * @property {string} reference
 * @property {string} [name]
 * @property {number} [confidence]
 *
 * @typedef {object} PictureSet
 * @property {"sprite" | "screen" | "sheet" | "scene"} kind
 * @property {string} dir
 * @property {Source[]} sources
 * @property {Picture[]} pictures
 * @property {{reference: string, file?: string}[]} candidates
 * @property {string[]} files
 *
 * @typedef {{title: string, sets: PictureSet[]}} Project
 * @typedef {{set: PictureSet, picture: Picture | undefined}} Entry
 */

export const SURE_FROM = 60;

/**
 * @param {string} path relative to the project folder
 * @returns {string}
 */
export function urlOf(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}

/**
 * @param {PictureSet} set
 * @returns {boolean}
 */
export function isUnsure(set) {
  return set.sources.some((source) => (source.confidence ?? 100) < SURE_FROM);
}

/**
 * The picture that stands for a set: the largest, and a moving one if those are wanted.
 * @param {PictureSet} set
 * @param {boolean} moving
 * @returns {Picture | undefined}
 */
export function coverOf(set, moving) {
  const wanted = set.pictures.filter((picture) => Boolean(picture.animated) === moving);
  const area = (/** @type {Picture} */ picture) => picture.size[0] * picture.size[1];
  return (wanted.length ? wanted : set.pictures).reduce(
    (best, picture) => (area(picture) > area(best) ? picture : best),
    wanted[0] ?? set.pictures[0],
  );
}

/**
 * The entries in which every word of the query occurs.
 * @param {PictureSet[]} sets
 * @param {{query: string, every: boolean, moving: boolean}} view
 * @returns {Entry[]}
 */
export function findEntries(sets, { query, every, moving }) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return sets.flatMap((set) => {
    const names = set.sources.map((source) => `${source.reference} ${source.name ?? ""}`);
    const text = words.length ? `${set.dir} ${names.join(" ")}`.toLowerCase() : "";
    const rest = words.filter((word) => !text.includes(word));
    if (!rest.length && !every) return [{ set, picture: coverOf(set, moving) }];
    const pictures = set.pictures.filter((picture) =>
      rest.every((word) => `${picture.file} ${picture.label ?? ""}`.toLowerCase().includes(word)),
    );
    const shown = every
      ? pictures.filter((picture) => moving || !picture.animated)
      : pictures.slice(0, 1);
    return shown.map((picture) => ({ set, picture }));
  });
}
