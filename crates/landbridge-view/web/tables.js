// A table on the report: it sorts its rows, saves them, and tells which is chosen.
/* exported Listing */

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Numbers go by size, and so do the numbers in texts.
 * @param {string | number} one
 * @param {string | number} other
 */
function compareFields(one, other) {
  return typeof one === "number" && typeof other === "number" ? one - other : collator.compare(`${one}`, `${other}`);
}

/**
 * Text that a spreadsheet would run as a formula gets an apostrophe, as in the command's own CSV.
 * @param {Field} field
 */
function csvField(field) {
  if (typeof field !== "string") return String(field ?? "");
  const text = /^([\t\r]|\s*[=+\-@])/.test(field) ? `'${field}` : field;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

class Listing {
  /**
   * @param {Element} card
   * @param {TablesPayload["tables"][number]} table
   * @param {Part[]} parts
   * @param {(part: Part) => void} onChoice
   */
  constructor(card, { title, keys }, parts, onChoice) {
    const table = /** @type {HTMLTableElement} */ (card.querySelector("table"));
    this.headings = [...table.rows[0].cells];
    this.body = table.tBodies[0];
    this.listsRoutes = keys[0] === "route";
    /** The rows' elements, in the order shown. */
    this.rows = new Map(parts.map((part, index) => [part, this.body.rows[index]]));
    for (const [part, row] of this.rows) {
      row.onclick = () => onChoice(part);
      part.fields.forEach((field, column) => typeof field === "string" && row.cells[column]?.classList.add("text"));
    }
    this.headings.forEach((heading, column) => (heading.onclick = () => this.sort(column)));
    card.querySelector(".save")?.addEventListener("click", () => this.save(title, keys));
  }

  /**
   * Sorts upwards, or downwards if it was so sorted already. Empty fields come last either way.
   * @param {number} column
   */
  sort(column) {
    const sign = this.headings[column].ariaSort === "ascending" ? -1 : 1;
    for (const heading of this.headings) heading.ariaSort = null;
    this.headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
    const sorted = [...this.rows].sort(([{ fields: one }], [{ fields: other }]) => {
      const [a, b] = [one[column], other[column]];
      return a === null || b === null ? Number(a === null) - Number(b === null) : sign * compareFields(a, b);
    });
    this.rows = new Map(sorted);
    this.body.append(...this.rows.values());
  }

  /**
   * @param {string} title
   * @param {string[]} keys
   */
  save(title, keys) {
    const records = [keys, ...[...this.rows.keys()].map((part) => part.fields)];
    const lines = records.map((fields) => `${fields.map(csvField).join(",")}\r\n`);
    const link = document.createElement("a");
    // Without the byte-order mark, Excel garbles names that are not ASCII.
    link.href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
    link.download = `${title.split(",")[0].toLowerCase().replaceAll(" ", "-")}.csv`;
    link.click();
  }

  /**
   * The link or route that holds a cell. A region's own row, or a cell's, would only say again what the map does.
   * @param {Point} cell
   */
  partAt(cell) {
    /** @param {Part} part */
    const isPath = (part) => part.regions.length > 1 || this.listsRoutes;
    return [...this.rows.keys()].find((part) => isPath(part) && holds(part, cell));
  }

  /** @param {Part | null} chosen */
  mark(chosen) {
    for (const [part, row] of this.rows) row.ariaCurrent = part === chosen ? "true" : null;
  }

  /**
   * A row's main fields as phrases, such as `link 3` and `cost 12`. There are none if it is another table's.
   * @param {Part} part
   */
  phrases(part) {
    const cells = [...(this.rows.get(part)?.cells ?? [])].filter((cell) => !cell.classList.contains("detail"));
    return cells.map((cell) => {
      const [, name, unit] = /^(.*?)(?: \((.*)\))?$/.exec(this.headings[cell.cellIndex].textContent ?? "") ?? [];
      return [name, cell.textContent, unit].filter(Boolean).join(" ");
    });
  }
}
