// A scrolling grid that only keeps the cards in view, so its cost does not grow with the project.

const GAP = 10;
const SPARE_ROWS = 1;

/** @template Item */
export class Grid {
  /** @type {Item[]} */
  items = [];
  /** @type {Map<number, HTMLElement>} */
  #cards = new Map();
  #sheet = document.createElement("div");
  #current = -1;
  #columns = 1;
  #fittedTo = 0;
  #narrowest = 1;
  #width = 1;
  #height = 1;

  /**
   * @param {HTMLElement} scroller
   * @param {(item: Item, width: number, height: number) => HTMLElement} makeCard
   * @param {(item: Item) => void} onChoose
   */
  constructor(scroller, makeCard, onChoose) {
    this.scroller = scroller;
    this.makeCard = makeCard;
    this.onChoose = onChoose;
    scroller.append(this.#sheet);
    scroller.addEventListener("scroll", () => this.#fill(), { passive: true });
    // Cards that can stay are kept, or their pictures would blink and start again.
    new ResizeObserver(() =>
      scroller.clientWidth === this.#fittedTo ? this.#fill() : this.#resize(),
    ).observe(scroller);
  }

  /**
   * @param {Item[]} items
   * @param {number} narrowest the least width of a card
   * @param {number} height
   * @param {number} current the position of the chosen item, or -1
   */
  show(items, narrowest, height, current) {
    const sameLength = items.length === this.items.length;
    this.items = items;
    this.#narrowest = narrowest;
    this.#height = height;
    this.#current = -1;
    if (!sameLength) this.scroller.scrollTop = 0;
    this.#resize();
    this.mark(current);
  }

  /** @param {number} index the item to highlight and bring into view, or -1 */
  mark(index) {
    this.#current = index;
    if (index >= 0) {
      const top = this.#topOf(index);
      const lowest = top + this.#height + GAP - this.scroller.clientHeight;
      this.scroller.scrollTop = Math.min(Math.max(this.scroller.scrollTop, lowest), top - GAP);
    }
    this.#fill();
  }

  /**
   * Chooses the item some steps away from the current one.
   * @param {number} across
   * @param {number} down
   */
  move(across, down) {
    const index = this.#current < 0 ? 0 : this.#current + across + down * this.#columns;
    if (index >= 0 && index < this.items.length) this.#choose(index);
  }

  /** @param {number} index */
  #choose(index) {
    this.mark(index);
    this.onChoose(this.items[index]);
  }

  /**
   * @param {number} index
   * @returns {number}
   */
  #topOf(index) {
    return GAP + Math.floor(index / this.#columns) * (this.#height + GAP);
  }

  #resize() {
    const firstRow = Math.round(this.scroller.scrollTop / (this.#height + GAP));
    const firstInView = firstRow * this.#columns;
    const room = this.scroller.clientWidth - GAP;
    this.#columns = Math.max(1, Math.floor(room / (this.#narrowest + GAP)));
    this.#width = Math.floor(room / this.#columns) - GAP;
    this.#sheet.style.height = `${this.#topOf(this.items.length + this.#columns - 1)}px`;
    this.#fittedTo = room + GAP;
    this.scroller.scrollTop = this.#topOf(firstInView) - GAP;
    this.#cards.clear();
    this.#sheet.replaceChildren();
    this.mark(this.#current);
  }

  #fill() {
    const { scrollTop, clientHeight } = this.scroller;
    const pitch = this.#height + GAP;
    const first = Math.max(0, Math.floor(scrollTop / pitch) - SPARE_ROWS) * this.#columns;
    const endRow = Math.ceil((scrollTop + clientHeight) / pitch) + SPARE_ROWS;
    const end = Math.min(this.items.length, endRow * this.#columns);
    for (const [index, card] of this.#cards) {
      if (index >= first && index < end) continue;
      card.remove();
      this.#cards.delete(index);
    }
    for (let index = first; index < end; index++) {
      const card = this.#cards.get(index) ?? this.#addCard(index);
      card.setAttribute("aria-current", String(index === this.#current));
    }
  }

  /**
   * @param {number} index
   * @returns {HTMLElement}
   */
  #addCard(index) {
    const card = this.makeCard(this.items[index], this.#width, this.#height);
    card.style.left = `${GAP + (index % this.#columns) * (this.#width + GAP)}px`;
    card.style.top = `${this.#topOf(index)}px`;
    card.style.width = `${this.#width}px`;
    card.style.height = `${this.#height}px`;
    card.addEventListener("click", () => this.#choose(index));
    // Kept in order, so that Tab walks through the cards as they appear.
    const later = [...this.#cards.keys()].filter((other) => other > index);
    this.#sheet.insertBefore(card, this.#cards.get(Math.min(...later)) ?? null);
    this.#cards.set(index, card);
    return card;
  }
}
