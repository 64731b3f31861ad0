// Steppers that play their recorded scenarios.

const scenarios = {};

function recorded(number) {
  return new Promise((resolve) => {
    if (scenarios[number]) return resolve(scenarios[number]);
    document.head.append(element("script", { src: `${lesson}/${number}.js`, onload: () => resolve(scenarios[number]) }));
  });
}

for (const host of document.querySelectorAll("[data-stepper]")) {
  const number = host.dataset.stepper;
  new Player(host, openings[number], async ({ run }) => (await recorded(number))[run.preset], false);
}
