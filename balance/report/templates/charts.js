"use strict";

// The charts at the top of the page, and the controls that change them. All the figures come
// ready-made from Python; this only picks, subtracts and draws.

const NARROW = 560;
const FONT = 14;

function written(figure, value, signed) {
  const text = Math.abs(value * figure.scale).toFixed(figure.decimals);
  return (value < 0 && Number(text) ? "\u2212" : signed ? "+" : "") + text;
}

function drawDots(frame, chart) {
  const { figure, dots, reference, band, signed } = chart;
  const width = frame.clientWidth || 700;
  const unit = figure.percent && !signed ? "%" : "";
  const amount = (dot) => written(figure, dot.value, signed) + unit + (dot.note ? `  (${dot.note})` : "");
  const room = (texts) => 16 + 0.56 * FONT * Math.max(...texts.map((text) => text.length));
  const [left, right] = [room(dots.map((dot) => dot.label)), room(dots.map(amount))];
  // Without room beside the dots, each row's words go above them.
  const above = width < NARROW || left + right > 0.65 * width;
  const rows = dots.map((dot, row) => ({ ...dot, row }));
  const ends = [...rows.flatMap((dot) => [dot.value, dot.low, dot.high, dot.before]), reference, ...(band ?? [])];
  const [least, most] = d3.extent(ends.filter(Number.isFinite));
  const slack = 0.04 * (most - least || 0.1);
  const shift = above ? 8 : 0;
  const letters = Math.floor((width - right) / (0.53 * FONT));
  const cut = (text) => (above && text.length > letters ? `${text.slice(0, letters - 1)}\u2026` : text);
  const words = { y: "row", dy: above ? -8 : 0, stroke: "var(--paper)", strokeWidth: 4, fill: "currentColor" };
  const plot = Plot.plot({
    width,
    height: 54 + rows.length * (above ? 36 : 27),
    marginTop: 22,
    marginBottom: 30,
    marginLeft: above ? 14 : left,
    marginRight: above ? 14 : right,
    style: { fontSize: `${FONT}px`, fontFamily: "inherit", background: "none", overflow: "visible" },
    ariaLabel: chart.title,
    x: { domain: [least - slack, most + slack], ticks: above ? 4 : 6, grid: true, label: null,
         tickFormat: (tick) => `${+(tick * figure.scale).toFixed(6)}${unit}`.replace("-", "\u2212") },
    y: { type: "band", domain: rows.map((dot) => dot.row), axis: null, padding: 0 },
    marks: [
      band && Plot.rect([band], { x1: (ends) => ends[0], x2: (ends) => ends[1], fill: "var(--green)", fillOpacity: 0.16 }),
      reference !== null && [
        Plot.ruleX([reference], { strokeOpacity: 0.6 }),
        Plot.text([reference], { x: (x) => x, frameAnchor: "top", dy: -18, text: () => chart.reference_name }),
      ],
      Plot.ruleY(rows, { y: "row", dy: shift, strokeOpacity: 0.1 }),
      Plot.dot(rows.filter((dot) => dot.before !== null), { x: "before", y: "row", dy: shift, r: 4.5, stroke: "var(--soft)" }),
      Plot.ruleY(rows, { y: "row", x1: "low", x2: "high", dy: shift, stroke: "var(--blue)", strokeWidth: 3 }),
      Plot.dot(rows, { x: "value", y: "row", dy: shift, r: 4.5, fill: "var(--blue)" }),
      Plot.text(rows, { ...words, text: (dot) => cut(dot.label), frameAnchor: "left", className: "names",
                        textAnchor: above ? "start" : "end", dx: above ? -14 : -10 }),
      Plot.text(rows, { ...words, text: amount, frameAnchor: "right", className: "amounts",
                        textAnchor: above ? "end" : "start", dx: above ? 14 : 10 }),
    ].filter(Boolean),
  });
  frame.querySelector("figcaption").textContent = chart.title;
  frame.querySelector(".plot").replaceChildren(plot);
  frame.querySelector(".key").textContent = chart.key;
}

function labelled(text, control) {
  const label = element("label", { textContent: `${text} ` });
  control.autocomplete = "off";
  label.append(control);
  return label;
}

function menu(options, chosen) {
  const select = element("select");
  select.append(...options.map(([value, text]) => element("option", { value, textContent: text })));
  select.value = chosen;
  return select;
}

const rounds = (count) => `${count} round${Number(count) === 1 ? "" : "s"}`;

function withClock({ chart, where }, explorer, clock) {
  const dots = chart.dots.map((dot) => {
    const [value, low, high] = explorer.setups[dot.cell].by_clock[clock];
    return { ...dot, value, low, high, note: "" };
  });
  return {
    ...chart,
    figure: explorer.figures[0],
    dots: dots.sort((a, b) => b.value - a.value),
    title: [`${explorer.figures[0].title} with a clock of ${rounds(clock)}`, ...Object.entries(where).map((pair) => pair.join(" "))].join(", "),
    key: "Bars are 95% intervals. The bots still play for the run's own clock, and might do better if they knew of this one.",
  };
}

// A menu for each axis that is held at one value, and a slider for the clock.
function addControls(frame, explorer, show) {
  const controls = frame.querySelector(".controls");
  const menus = Object.entries(explorer.views[0].where).map(([noun, chosen]) => {
    const values = [...new Set(explorer.views.map((view) => view.where[noun]))];
    const select = menu(inOrder(noun, values).map((value) => [value, value]), chosen);
    controls.append(labelled(noun[0].toUpperCase() + noun.slice(1), select));
    return { noun, select };
  });
  const first = explorer.setups[explorer.views[0].chart.dots[0]?.cell];
  const slider = element("input", { type: "range", min: 1, max: (first?.by_clock.length ?? 1) - 1 });
  const clock = element("output");
  let moved = false;
  const update = (changed) => {
    const matches = (view) => menus.filter(({ noun, select }) => view.where[noun] === select.value).length;
    // Some combinations were not played, so the other menus may have to give way.
    const possible = explorer.views.filter((view) => !changed || view.where[changed.noun] === changed.select.value);
    const view = d3.greatest(possible, matches);
    for (const { noun, select } of menus) select.value = view.where[noun];
    const usual = explorer.setups[view.chart.dots[0]?.cell];
    if (!moved && usual) slider.value = usual.clock;
    clock.value = rounds(slider.value);
    show(moved && usual ? withClock(view, explorer, Number(slider.value)) : view.chart);
  };
  for (const each of menus) each.select.onchange = () => update(each);
  if (first?.by_clock.length) {
    const reset = element("button", { textContent: "Reset", hidden: true });
    const move = (now) => () => {
      [moved, reset.hidden] = [now, !now];
      update();
    };
    [slider.oninput, reset.onclick] = [move(true), move(false)];
    controls.append(labelled("Clock", slider), clock, reset);
  }
  update();
}

// From one far end to the other, as the set-ups' games were not paired.
function differenceInWords(figure, [a, aLow, aHigh], [b, bLow, bHigh], margin) {
  const [value, low, high] = [a - b, aLow - bHigh, aHigh - bLow];
  const small = figure.percent && -margin < low && high < margin;
  const clear = low > 0 || high < 0;
  const points = `${+(100 * margin).toFixed(1)} points`;
  const verdict = small
    ? clear ? `A real difference, but under ${points}` : `Much the same: within ${points}`
    : clear ? `A ${figure.percent ? "clear" : "real"} difference` : "Too close to call";
  const unit = figure.percent ? "%" : "";
  const signed = (number) => written(figure, number, true);
  return `${figure.title}: ${written(figure, a)}${unit} against ${written(figure, b)}${unit}, so ` +
    `${signed(value)}${figure.percent ? " points" : ""} (${signed(low)} to ${signed(high)}). ${verdict}.`;
}

function addPicker(picker, explorer) {
  const options = Object.entries(explorer.setups).map(([cell, setup]) => [cell, setup.label]);
  const ranked = explorer.views[0].chart.dots.map((dot) => dot.cell).filter((cell) => cell !== null);
  const ends = ranked.length > 1 ? [ranked[0], ranked.at(-1)] : options.map(([cell]) => cell);
  const [one, other] = ends.slice(0, 2).map((cell) => menu(options, cell));
  const result = element("div", { role: "status" });
  const update = () => {
    const [a, b] = [one, other].map((select) => explorer.setups[select.value].figures);
    const lines = explorer.figures.map((figure, n) =>
      [...a[n], ...b[n]].includes(null) ? "" : differenceInWords(figure, a[n], b[n], explorer.margin));
    const told = one.value === other.value ? ["These are the same set-up."] : lines;
    result.replaceChildren(...told.map((textContent) => element("p", { textContent })));
  };
  one.onchange = other.onchange = update;
  picker.querySelector(".controls").append(labelled("Set-up", one), labelled("against", other));
  picker.querySelector(".controls").after(result);
  picker.hidden = false;
  update();
}

for (const frame of document.querySelectorAll(".answer")) {
  const { chart, explorer } = JSON.parse(frame.querySelector("script").textContent);
  let shown = chart;
  const show = (next) => drawDots(frame, (shown = next));
  if (explorer) addControls(frame, explorer, show);
  else show(chart);
  const picker = document.getElementById(`${frame.id}-picker`);
  if (picker) addPicker(picker, explorer);
  let width = frame.clientWidth;
  new ResizeObserver(() => width !== (width = frame.clientWidth) && show(shown)).observe(frame);
}
