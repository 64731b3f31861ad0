// Building elements. Text only ever becomes text nodes, so labels from a user's table cannot be markup.

function element(tag, attributes = {}, ...children) {
  const drawn = ["svg", "polyline", "circle", "path"].includes(tag);
  const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10 2l1.6 1.6L7.2 8l4.4 4.4L10 14 4 8z",
  next: "M6 2L4.4 3.6 8.8 8l-4.4 4.4L6 14l6-6z",
  play: "M4 2l10 6-10 6z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  full: "M2 2h5v2H4v3H2zM9 2h5v5h-2V4H9zM2 9h2v3h3v2H2zM12 9h2v5H9v-2h3z",
};

function icon(name) {
  return element("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, element("path", { d: ICONS[name] }));
}

function button(label, onclick, ...face) {
  const named = face.length ? { "aria-label": label, title: label } : {};
  return element("button", { type: "button", onclick, ...named }, ...(face.length ? face : [label]));
}
