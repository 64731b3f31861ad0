// Choosing an algorithm, data and columns, then handing over to the player.

const CLICKED = "points that I click in", OWN = "my own file…";
const SHAPES = { A: ["#0072B2", "M-1.3 0a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0-2.6 0"], B: ["#E69F00", "M-1.2-1.2h2.4v2.4h-2.4z"], C: ["#009E73", "M0-1.5l1.5 2.8h-3z"] };
const MOST_MEGABYTES = 50;
const $ = (id) => document.getElementById(id);
const targetKind = () => new Map(choices.algorithms).get($("algorithm").value);
let columns = [], points = [], current;

function fill(select, options, chosen) {
  select.replaceChildren(...options.map((option) => element("option", { value: option, selected: option === chosen }, option)));
}

function offerColumns() {
  const kind = targetKind(), usable = columns.filter((column) => column.usable);
  const target = (kind === "number" ? usable.findLast((column) => column.numeric) : usable.at(-1))?.name;
  fill($("target"), columns.map((column) => column.name), target);
  $("predict").hidden = !kind;
  $("features").replaceChildren(...columns.map((column) => element("label", {},
    element("input", { type: "checkbox", value: column.name, checked: column.usable && (column !== usable.at(-1) || !kind && column.numeric) }),
    " ", column.name)));
}

async function use(request) {
  $("start").disabled = true;
  const reply = await request;
  columns = reply.columns ?? [];
  $("problem").textContent = reply.error ?? reply.problems.join(" ");
  $("start").disabled = !columns.length;
  offerColumns();
}

function chooseSource() {
  const source = $("source").value, file = $("file").files[0];
  $("upload").hidden = source !== OWN;
  $("drawing").hidden = source !== CLICKED;
  if (source === CLICKED) use({ problems: [], columns: ["x", "y", "class"].map((name) => ({ name, usable: true, numeric: name !== "class" })) });
  else if (source !== OWN) use(post("table", { name: source }));
  else if (!file) use({ problems: [] });
  else if (file.size > MOST_MEGABYTES * 2 ** 20) use({ error: `${file.name} is larger than the limit of ${MOST_MEGABYTES} MB.` });
  else use(post(`file?name=${encodeURIComponent(file.name)}`, file));
}

async function start(event) {
  event.preventDefault();
  const features = [...$("features").querySelectorAll(":checked")].map((box) => box.value);
  let reply = $("source").value === CLICKED ? await post("points", { points }) : {};
  if (!reply.error) reply = await post("start", { algorithm: $("algorithm").value, features, target: $("target").value });
  $("problem").textContent = reply.error ?? "";
  if (reply.error) return;
  current?.pause();
  $("stage").replaceChildren();
  current = new Player($("stage"), reply.opening, (request) => post(reply.number, request));
  current.root.focus();
}

$("pad").onclick = (event) => {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform($("pad").getScreenCTM().inverse());
  const [fill, d] = SHAPES[$("brush").value];
  points.push([Math.round(x) / 10, Math.round(70 - y) / 10, $("brush").value]);
  $("pad").append(element("path", { d, fill, transform: `translate(${x} ${y}) scale(1.4)` }));
};
$("clear").onclick = () => { points = []; $("pad").replaceChildren(); };
$("source").onchange = $("file").onchange = chooseSource;
$("algorithm").onchange = offerColumns;
$("choices").onsubmit = start;
fill($("algorithm"), choices.algorithms.map(([name]) => name), "KMeans");
fill($("source"), [CLICKED, OWN, ...choices.tables], "old_faithful");
chooseSource();
