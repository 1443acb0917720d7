"use strict";

const FEWEST_ROWS_TO_FILTER = 4;
const MOST_VALUES_TO_FILTER = 200;
const ORDERS = JSON.parse(document.getElementById("orders").textContent);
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

// Values that the game orders, such as difficulties, keep that order, and come before the rest.
function rankIn(heading, text) {
  const place = ORDERS[heading.toLowerCase()]?.indexOf?.(text) ?? -1;
  return place < 0 ? Infinity : place;
}

function comparer(heading) {
  return (a, b) => rankIn(heading, a) - rankIn(heading, b) || numberIn(a) - numberIn(b) || byName(a, b);
}

function inOrder(heading, texts) {
  return [...texts].sort(comparer(heading));
}

// Empty cells go last either way.
function sorted(rows, heading, column, sign) {
  const keyed = rows.map((row) => ({ row, text: textOf(row.cells[column]) }));
  keyed.sort((a, b) => !a.text - !b.text || sign * comparer(heading)(a.text, b.text));
  return keyed.map(({ row }) => row);
}

// A heading sorts up, then down, and then restores the order.
function makeSortable(table, rows) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    if (!textOf(heading) || heading.matches(".joined")) return;
    heading.replaceChildren(element("button", { textContent: heading.textContent }));
    heading.onclick = () => {
      const order = { ascending: "descending", descending: "" }[heading.getAttribute("aria-sort")] ?? "ascending";
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      if (order) heading.setAttribute("aria-sort", order);
      table.tBodies[0].append(...(order ? sorted(rows, textOf(heading), column, order === "ascending" ? 1 : -1) : rows));
    };
  });
}

// A list of boxes to tick for each column of words. With none ticked, a column lets every row by.
function filtersFor(table, rows) {
  const status = element("small", { role: "status", className: "filtered" });
  const filters = [...table.tHead.rows[0].cells].flatMap((cell, column) => {
    const heading = textOf(cell);
    const values = new Set(rows.map((row) => textOf(row.cells[column])));
    const isUseful = cell.matches(".w") && heading && !/^Cells?$/.test(heading);
    if (!isUseful || values.size < 2 || values.size > MOST_VALUES_TO_FILTER) return [];
    const menu = element("details", { className: "filter" });
    const list = element("div", { role: "group", ariaLabel: heading });
    for (const value of inOrder(heading, values)) {
      const label = element("label");
      label.append(element("input", { type: "checkbox", value, autocomplete: "off" }), value || "(empty)");
      list.append(label);
    }
    menu.append(element("summary", { textContent: heading }), list);
    return [{ heading, column, menu }];
  });
  const apply = () => {
    const ticked = filters
      .map((filter) => ({ ...filter, values: [...filter.menu.querySelectorAll(":checked")].map((box) => box.value) }))
      .filter(({ values }) => values.length);
    for (const row of rows) row.hidden = !ticked.every(({ column, values }) => values.includes(textOf(row.cells[column])));
    const which = ticked.map(({ heading, values }) => `${heading}: ${values.join(", ")}`).join("; ");
    status.textContent = which && `Filtered to ${rows.filter((row) => !row.hidden).length} of ${rows.length} rows. ${which}.`;
  };
  for (const { menu } of filters) menu.onchange = apply;
  // After Back, a browser may tick the boxes again without saying so.
  addEventListener("pageshow", () => setTimeout(apply));
  return [filters.map(({ menu }) => menu), status];
}

// On a phone the columns of words share one, which stays in view while the figures scroll.
function addJoinedLabels(table) {
  for (const row of table.rows) {
    const words = [...row.cells].filter((cell) => cell.matches(".w"));
    const joined = element(row.parentNode === table.tHead ? "th" : "td", { className: "joined" });
    for (const cell of words) {
      const line = element("div");
      line.append(...cell.cloneNode(true).childNodes);
      joined.append(line);
    }
    row.prepend(joined);
  }
}

// A spreadsheet would run text that starts like a formula, so that gets a leading quote.
function field(text) {
  const isFormula = /^[=+\-@]/.test(text) && text.match(NUMBER)?.[0] !== text;
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

// A figure with its margin or its interval becomes several numbers, each in a column of its own.
const SPLITS = [
  [/^(\S+) ±(\S+)$/, ["", " ±"]],
  [/^([+-]?[\d.]+)%? \((\S+) to (\S+)\)$/, ["", " low", " high"]],
  [/^([+-]?[\d.]+) to ([+-]?[\d.]+)$/, [" low", " high"]],
];

// The rows as they are shown.
function asCsv(table) {
  const shown = [...table.rows].filter((row) => !row.hidden);
  const [head, ...body] = shown.map((row) => [...row.querySelectorAll(":scope > :not(.joined)")].map(textOf));
  const splits = head.map((_, n) => SPLITS.find(([form]) => body.some((row) => form.test(row[n]))) ?? [/^(.*)$/, [""]]);
  const parts = (text, [form, ends]) => text.match(form)?.slice(1) ?? ends.map((_, n) => (n ? "" : text));
  const lines = [
    head.flatMap((text, n) => splits[n][1].map((end) => text + end)),
    ...body.map((row) => row.flatMap((text, n) => parts(text, splits[n]))),
  ];
  return lines.map((line) => `${line.map(field).join(",")}\n`).join("");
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
  if (table.querySelector(".w")) addJoinedLabels(table);
  if (rows.length > 1) makeSortable(table, rows);
  const [menus, status] = rows.length >= FEWEST_ROWS_TO_FILTER ? filtersFor(table, rows) : [[], ""];
  tools.append(...menus, downloadFor(table, frame.dataset.title));
  frame.prepend(tools, status);
}

// Print has every table, folded or not. A game is printed only if the reader has opened it.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open], .filter, .game)")];
  for (const each of unfolded) each.open = true;
});
addEventListener("afterprint", () => unfolded.forEach((each) => (each.open = false)));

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
