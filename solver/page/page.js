// Draws the rows that writer.py stores as JSON. Users' text only ever becomes text nodes, never markup.
"use strict";

const PAGE_ROWS = 25;
const LABELS = { contradiction: "Contradiction", neutral: "Neutral", entailment: "Entailment", error: "Error" };
// From the mildest to the gravest.
const STATUSES = {
  stated: "Stated in the evidence",
  derived: "Derived from the evidence",
  unsupported: "Not supported by the evidence",
  contradicted: "Contradicted by the evidence",
};
const FAILING = Object.keys(STATUSES).indexOf("unsupported");
const SENTENCE_REACH = 300; // characters either side of a source

const byId = (id) => document.getElementById(id);
const counted = (number) => number.toLocaleString("en");
const gravity = (figure) => Object.keys(STATUSES).indexOf(figure.status);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function make(tag, className = "", children = [], attributes = {}) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children) if (child) element.append(child);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Texts

/** Python counts code points, and JavaScript UTF-16 units. Returns a function that converts a span. */
function spanConverter(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (span) => span;
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return (span) => ({ ...span, start: units[span.start], end: units[span.end] });
}

function trimmed(text, start, end) {
  while (start < end && /\s/.test(text[start])) start++;
  while (start < end && /\s/.test(text[end - 1])) end--;
  return { start, end };
}

/** The cells of a line of a Markdown table. The outer pipes are optional. */
function cellsOf(text, line) {
  const pipes = [...text.slice(line.start, line.end).matchAll(/(?<!\\)\|/g)].map((pipe) => line.start + pipe.index);
  const edges = [line.start - 1, ...pipes, line.end];
  const cells = edges.slice(1).map((end, index) => trimmed(text, edges[index] + 1, end));
  return cells.filter((cell, index) => cell.start < cell.end || (index > 0 && index < cells.length - 1));
}

/** Cuts a text into stretches of prose, and Markdown tables, which have `rows` of cells. */
function blocksOf(text) {
  const blocks = [];
  let done = 0;
  for (const run of text.matchAll(/(?:^[^\r\n|]*\|.*(?:\r?\n|$)){2,}/gm)) {
    const lines = [...run[0].matchAll(/.+/g)];
    if (lines.length < 2 || !/^[\s|:]*-[\s|:-]*$/.test(lines[1][0])) continue;
    lines.splice(1, 1);
    const spans = lines.map((line) => ({ start: run.index + line.index, end: run.index + line.index + line[0].length }));
    const end = run.index + run[0].length;
    blocks.push(trimmed(text, done, run.index), { start: run.index, end, rows: spans.map((line) => cellsOf(text, line)) });
    done = end;
  }
  return [...blocks, trimmed(text, done, text.length)].filter((block) => block.start < block.end);
}

/** The nodes of one stretch of a text. A mark's `wrap` dresses the text under it, and its `note` follows its end. */
function painted(text, { start, end }, marks) {
  const here = marks.filter((mark) => mark.start < end && mark.end > start);
  const inner = here.flatMap((mark) => [mark.start, mark.end]).filter((edge) => start < edge && edge < end);
  const edges = [...new Set([start, ...inner, end])].sort((a, b) => a - b);
  return edges.slice(1).flatMap((to, index) => {
    const from = edges[index];
    const covering = here.filter((mark) => mark.wrap && mark.start <= from && to <= mark.end);
    const node = covering.reduce((content, mark) => mark.wrap(content), text.slice(from, to));
    return [node, ...here.filter((mark) => mark.note && mark.end === to).map((mark) => mark.note)];
  });
}

function drawText(text, marks = []) {
  return make("div", "", blocksOf(text).map((block) => {
    if (!block.rows) return make("p", "text", painted(text, block, marks));
    const rows = block.rows.map((cells, index) =>
      make("tr", "", cells.map((cell) => make(index ? "td" : "th", "text", painted(text, cell, marks)))));
    return make("div", "grid", [make("table", "", rows)]);
  }));
}

/** What holds a source: its cell, named by row and column, or its sentence. */
function placeOf(text, span) {
  const holds = (outer) => outer.start <= span.start && span.start < outer.end;
  const read = (part) => (part ? text.slice(part.start, part.end) : "");
  const rows = blocksOf(text).find(holds)?.rows;
  const cells = rows?.find((row) => row.some(holds));
  if (cells) {
    const column = cells.findIndex(holds);
    const names = [column > 0 && read(cells[0]), cells !== rows[0] && read(rows[0][column])].filter(Boolean);
    return { ...cells[column], words: [names.join(", "), read(cells[column])].filter(Boolean).join(": ") };
  }
  const boundary = /(?<=[.!?])\s(?!\s*\p{Ll})|\n/u;
  const before = text.slice(Math.max(0, span.start - SENTENCE_REACH), span.start + 1).split(boundary).at(-1);
  const after = text.slice(span.end, span.end + SENTENCE_REACH).split(boundary)[0];
  const sentence = trimmed(text, span.start + 1 - before.length, span.end + after.length);
  return { ...sentence, words: `“${read(sentence)}”` };
}

// One row

function percent(confidence) {
  return `${Math.floor(confidence * 100 + 1e-6)}%`; // down, so that a doubt is never shown as 100%
}

function sourcesOf(figure, passages) {
  return figure.evidence.map((source) => {
    const text = passages[source.passage];
    const span = spanConverter(text)(source);
    return { ...span, place: placeOf(text, span) };
  });
}

function drawEvidence(passages, sources) {
  return passages.flatMap((text, index) => {
    const own = sources.filter((source) => source.passage === index);
    const marks = [
      ...own.map((source) => ({ ...source, wrap: (content) => make("mark", "", [content]) })),
      ...own.map((source) => ({ ...source.place, wrap: (content) => make("span", "source", [content]) })),
    ];
    return [make("h3", "", [passages.length > 1 ? `Evidence ${index + 1}` : "Evidence"]), drawText(text, marks)];
  });
}

function drawDetail(figure, claim, sources) {
  const entries = [
    ["Evidence gives", [figure?.expected]],
    ["Calculation", [figure?.calculation]],
    ["Source", [...new Set(sources.map((source) => source.place.words))]],
    ["Statement", [`${claim.label}, confidence ${percent(claim.confidence)}`]],
    ["Why", [!sources.length && claim.explanation]],
  ].filter(([, values]) => values[0]);
  const terms = entries.flatMap(([name, values]) => [
    make("dt", "", [name]),
    ...values.map((value) => make("dd", "text", [value])),
  ]);
  const title = [make("bdi", "", [(figure ?? claim).text]), figure && `: ${STATUSES[figure.status]}`];
  return [make("p", "text", title), make("dl", "", terms)];
}

/** A button for each figure, and for each statement that failed with no figure to blame. */
function answerMarks(row, toggle) {
  const convert = spanConverter(row.answer);
  const claims = row.claims ?? [];
  const marks = [];

  function button(className, content, name, figure, claim) {
    const attributes = { type: "button", "aria-expanded": "false", "aria-label": name };
    const element = make("button", className, [make("span", "", [content])], attributes);
    element.addEventListener("click", () => toggle(element, figure, claim));
    return element;
  }

  const figures = claims.flatMap((claim) => claim.figures.map((figure) => ({ figure, claim })));
  // A "Yes." stands for every figure of its question. The gravest is drawn on it, and the others follow as bare
  // signs, since any words would read as part of the answer.
  for (const { figure, claim } of figures.sort((a, b) => gravity(b.figure) - gravity(a.figure))) {
    const { start, end } = convert(figure);
    const isTaken = marks.some((mark) => mark.start < end && start < mark.end);
    const className = `figure ${figure.status}${isTaken ? " further" : ""}`;
    const draw = (content) => button(className, content, `${figure.text}, ${figure.status}`, figure, claim);
    marks.push({ start, end, ...(isTaken ? { note: draw("") } : { wrap: draw }) });
  }
  for (const claim of claims.length > 1 ? claims : []) {
    if (claim.label === "entailment" || claim.figures.some((figure) => gravity(figure) >= FAILING)) continue;
    const { start, end } = convert(claim);
    const words = row.answer.slice(start, end).replace(/[\s|]+$/, ""); // a row of a table ends in its last cell
    const note = button(`badge ${claim.label}`, claim.label, `statement, ${claim.label}`, null, claim);
    marks.push({ start, end: start + words.length, note });
  }
  return marks;
}

function drawHeading(row) {
  const verdict = row.error ? "" : `confidence ${percent(row.confidence)}${row.abstained ? ", abstained" : ""}`;
  const name = make("h2", "", [`Row ${counted(row.number)}`, row.id !== null && " · ", make("bdi", "", [row.id])]);
  const badge = make("span", `badge ${row.label}`, [LABELS[row.label]]);
  return make("div", "heading", [badge, make("span", "", [verdict]), name]);
}

function drawRow(row, passages) {
  if (row.error) {
    const cause = make("p", "text", [row.line ? `Line ${row.line}: ${row.error}` : row.error]);
    return make("article", "", [drawHeading(row), make("div", "sides", [make("section", "", [cause])])]);
  }
  const detail = make("div", "detail", [], { "aria-live": "polite" });
  const evidence = make("section", "evidence", drawEvidence(passages, []), { tabindex: 0, "aria-label": "Evidence" });
  let opened = null;

  function toggle(button, figure, claim) {
    opened?.setAttribute("aria-expanded", "false");
    opened = opened === button ? null : button;
    opened?.setAttribute("aria-expanded", "true");
    const sources = opened && figure ? sourcesOf(figure, passages) : [];
    const tone = figure?.status ?? claim.label;
    detail.className = `detail ${tone}`;
    detail.replaceChildren(...(opened ? drawDetail(figure, claim, sources) : []));
    evidence.className = `evidence ${tone}`;
    evidence.replaceChildren(make("div", "", drawEvidence(passages, sources)));
    const mark = evidence.querySelector("mark");
    if (mark) reveal(mark, evidence);
    if (opened) detail.scrollIntoView({ block: "nearest" });
  }

  const remarks = [row.explanation, ...(row.warnings ?? []).map((warning) => `Warning: ${warning.message}`)];
  const answer = make("section", "answer", [
    ...(row.question ? [make("h3", "", ["Question"]), make("p", "text", [row.question])] : []),
    make("h3", "", ["Answer"]),
    drawText(row.answer, answerMarks(row, toggle)),
    detail,
    ...remarks.filter(Boolean).map((remark) => make("p", "text explanation", [remark])),
  ]);
  const article = make("article", "", [drawHeading(row), make("div", "sides", [answer, evidence])]);
  article.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !opened) return;
    opened.focus();
    opened.click();
  });
  return article;
}

/** Scrolls the pane, and a wide table in it, but not the window. */
function reveal(mark, pane) {
  const box = mark.getBoundingClientRect();
  const grid = mark.closest(".grid");
  pane.scrollTop += box.top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
  if (grid) grid.scrollLeft += box.left - grid.getBoundingClientRect().left - grid.clientWidth / 2;
}

// The page

function drawNotice(rows, summary) {
  const total = summary ? sum(Object.values(summary.totals)) : rows.length;
  const notices = [];
  if (total > rows.length) {
    const cut = Object.entries(summary.totals)
      .map(([label, all]) => [label, all, rows.filter((row) => row.label === label).length])
      .filter(([, all, held]) => held < all)
      .map(([label, all, held]) => `the first ${counted(held)} of the ${counted(all)} labelled ${label}`);
    notices.push(`This page holds ${counted(rows.length)} of ${counted(total)} rows: only ${cut.join(", and ")}.`);
  }
  if (!summary?.finished) notices.push("The run stopped early, so rows may be missing.");
  byId("notice").textContent = notices.join(" ");
  byId("notice").hidden = !notices.length;
}

function start() {
  const stored = (kind) => [...document.querySelectorAll(`script[data-${kind}]`)].filter(isWhole);
  const parsed = (element) => JSON.parse(element.textContent);
  const [rows, passages] = [stored("row").map(parsed), stored("passage")];
  const view = { label: null, page: 0 };

  const filters = [null, ...Object.keys(LABELS)].flatMap((label) => {
    const count = rows.filter((row) => !label || row.label === label).length;
    if (label === "error" && !count) return [];
    const button = make("button", "", [LABELS[label] ?? "All", " ", make("b", "", [counted(count)])], { type: "button" });
    button.addEventListener("click", () => show({ label, page: 0 }));
    return [{ label, button }];
  });

  function show(change) {
    const { label, page } = Object.assign(view, change);
    const words = byId("search").value.trim().toLowerCase();
    const hasWords = (row) => [row.id, row.question, row.answer].some((text) => text?.toLowerCase().includes(words));
    const chosen = rows.filter((row) => (!label || row.label === label) && (!words || hasWords(row)));
    const [first, pages] = [page * PAGE_ROWS, Math.ceil(chosen.length / PAGE_ROWS)];
    const shown = chosen.slice(first, first + PAGE_ROWS);
    byId("rows").replaceChildren(...shown.map((row) => drawRow(row, row.passages.map((at) => parsed(passages[at])))));
    byId("count").textContent = shown.length
      ? `Showing ${counted(first + 1)}–${counted(first + shown.length)} of ${counted(chosen.length)}. Select a figure to see its source.`
      : "No rows to show.";
    for (const filter of filters) filter.button.setAttribute("aria-pressed", filter.label === label);
    byId("page").replaceChildren(...Array.from({ length: pages }, (_, at) => new Option(at + 1, at, false, at === page)));
    byId("pages").hidden = pages < 2;
    byId("previous").disabled = page === 0;
    byId("next").disabled = page >= pages - 1;
    window.scrollTo(0, 0);
  }

  function turnTo(page) {
    show({ page });
    byId("count").focus();
  }

  byId("filters").append(...filters.map((filter) => filter.button));
  byId("legend").append(...Object.keys(STATUSES).map((name) => make("span", `figure ${name}`, [make("span", "", [name])])));
  byId("search").addEventListener("input", () => show({ page: 0 }));
  byId("page").addEventListener("change", (event) => turnTo(Number(event.target.value)));
  byId("previous").addEventListener("click", () => turnTo(view.page - 1));
  byId("next").addEventListener("click", () => turnTo(view.page + 1));
  drawNotice(rows, stored("summary").map(parsed)[0]);
  show({});
}

/** A run that was killed may leave its last element cut short. A whole one has a line end after it. */
function isWhole(element) {
  return element.nextSibling !== null;
}

document.addEventListener("DOMContentLoaded", start);
