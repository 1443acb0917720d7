"use strict";

const FEWEST_ROWS_TO_FILTER = 6;
const NUMBER = /^[+-]?\d[\d,]*(\.\d+)?/;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function textOf(cell) {
  return cell.textContent.replace(/\s+/g, " ").trim();
}

function numberIn(text) {
  return parseFloat(text.match(NUMBER)?.[0].replaceAll(",", ""));
}

// Empty cells go last either way.
function sorted(rows, column, sign) {
  const keyed = rows.map((row) => ({ row, text: textOf(row.cells[column]) }));
  const compare = (a, b) => numberIn(a) - numberIn(b) || byName(a, b);
  keyed.sort((a, b) => !a.text - !b.text || sign * compare(a.text, b.text));
  return keyed.map(({ row }) => row);
}

// A heading sorts up, then down, and then restores the order.
function makeSortable(table, rows) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    if (!textOf(heading)) return;
    heading.replaceChildren(element("button", { textContent: heading.textContent }));
    heading.onclick = () => {
      const order = { ascending: "descending", descending: "" }[heading.getAttribute("aria-sort")] ?? "ascending";
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      if (order) heading.setAttribute("aria-sort", order);
      table.tBodies[0].append(...(order ? sorted(rows, column, order === "ascending" ? 1 : -1) : rows));
    };
  });
}

function filterFor(rows) {
  const input = element("input", { type: "search", placeholder: "Filter rows", ariaLabel: "Filter rows" });
  const count = element("small", { role: "status" });
  input.oninput = () => {
    const words = input.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = [...row.cells].map(textOf).join(" ").toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    count.textContent = input.value ? `${rows.filter((row) => !row.hidden).length} of ${rows.length}` : "";
  };
  return [input, count];
}

// A spreadsheet would run text that starts like a formula, so that gets a leading quote.
function field(text) {
  const isFormula = /^[=+\-@]/.test(text) && text.match(NUMBER)?.[0] !== text;
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

// The rows as they are shown. A margin gets a column of its own, so that both are numbers.
function asCsv(table) {
  const [head, ...body] = [...table.rows].filter((row) => !row.hidden);
  const hasMargins = [...head.cells].map((_, n) => body.some((row) => row.cells[n].querySelector("small")));
  const line = (row, split) =>
    [...row.cells].flatMap((cell, n) => (hasMargins[n] ? split(textOf(cell)) : [textOf(cell)])).map(field).join(",");
  const lines = body.map((row) => line(row, (text) => [...text.split(" ±"), ""].slice(0, 2)));
  return [line(head, (text) => [text, `${text} ±`]), ...lines, ""].join("\n");
}

function downloadFor(table, title) {
  const button = element("button", { textContent: "Download CSV" });
  button.onclick = () => {
    // The mark at the start tells Excel that it is UTF-8.
    const href = `data:text/csv;charset=utf-8,${encodeURIComponent("\ufeff" + asCsv(table))}`;
    const name = title.toLowerCase().match(/[\p{L}\d]+/gu)?.join("-") ?? "table";
    element("a", { href, download: `${name}.csv` }).click();
  };
  return button;
}

for (const frame of document.querySelectorAll(".table")) {
  const table = frame.querySelector("table");
  const rows = [...table.tBodies[0].rows];
  const tools = element("div", { className: "tools" });
  if (rows.length > 1) makeSortable(table, rows);
  if (rows.length >= FEWEST_ROWS_TO_FILTER) tools.append(...filterFor(rows));
  tools.append(downloadFor(table, frame.dataset.title));
  frame.prepend(tools);
}

// Without this script, a card's name is a link to its entry at the end.
const tip = element("div", { id: "tip", className: "card", hidden: true, role: "tooltip" });
document.body.append(tip);

function showCard(event) {
  const link = event.target.closest?.('main a[href^="#c"]');
  tip.hidden = !link;
  if (!link) return;
  event.preventDefault();
  tip.replaceChildren(...document.querySelector(link.hash).cloneNode(true).childNodes);
  const { left, top, bottom } = link.getBoundingClientRect();
  const fitsBelow = bottom + tip.offsetHeight + 12 < innerHeight;
  tip.style.top = `${fitsBelow ? bottom + 4 : Math.max(4, top - tip.offsetHeight - 4)}px`;
  tip.style.left = `${Math.max(8, Math.min(left, document.documentElement.clientWidth - tip.offsetWidth - 8))}px`;
}

for (const type of ["mouseover", "focusin", "click"]) document.addEventListener(type, showCard);
for (const type of ["wheel", "touchmove", "keydown"]) document.addEventListener(type, () => (tip.hidden = true), { passive: true });
