// A clicker's two keys go through a slide's steps, and then on to the next slide.

const players = new Map();
for (const host of document.querySelectorAll("[data-stepper]")) {
  const number = host.dataset.stepper;
  players.set(host.closest("section"), new Player(host, openings[number], (request) => post(number, request)));
}
const player = () => players.get(Reveal.getCurrentSlide());
const stepping = () => (Reveal.isOverview() ? undefined : player());

function forward() { if (!stepping()?.next()) Reveal.next(); }
function backward() { if (!stepping()?.back()) Reveal.prev(); }

// Type starts large, and shrinks only as far as a slide's content needs.
function fit(content) {
  const overflows = () => content.scrollHeight > content.clientHeight + 1 || content.scrollWidth > content.clientWidth + 1;
  content.style.fontSize = "";
  for (let size = 96; size >= 40 && overflows(); size -= 4) content.style.fontSize = `${size}%`;
}

function arrive() {
  if (document.fullscreenElement?.matches(".sw-player")) document.exitFullscreen();
  document.activeElement.blur();
  player()?.root.focus({ preventScroll: true });
  const content = Reveal.getCurrentSlide().querySelector(".content");
  if (content && !player()) {
    fit(content);
    document.fonts.ready.then(() => fit(content));
  }
}

Reveal.initialize({
  width: 1600, height: 900, margin: 0, maxScale: 4, center: false, controls: false, hash: true, slideNumber: "c/t",
  transition: "none", viewDistance: 2, scrollActivationWidth: null, plugins: [RevealNotes],
  keyboard: {
    39: forward, 34: forward, 32: forward, 37: backward, 33: backward,
    40: () => Reveal.next(), 38: () => Reveal.prev(), 84: switchTheme, 80: () => open("playground"),
  },
  keyboardCondition: (event) => !event.target.matches("select") && !(event.key === " " && event.target.matches("button")),
}).then(arrive);
Reveal.on("slidechanged", arrive);

// After a slider or menu has been used, the clicker's keys belong to the stepper again.
document.addEventListener("pointerup", (event) => event.target.matches("input") && player()?.root.focus());
document.addEventListener("change", (event) => event.target.matches("select") && player()?.root.focus());
