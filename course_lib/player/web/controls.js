// Presets, parameters and click tools.

function labelled(label, ...inputs) {
  return element("label", {}, element("span", {}, label), ...inputs);
}

function menu(name, options, chosen, choose) {
  return element("select", { name, onchange: (event) => choose(event.target.selectedIndex) },
    options.map((option, i) => element("option", { selected: i === chosen }, String(option))));
}

function parameter(control, set) {
  const { name, label, value } = control;
  if (control.kind === "select") {
    return labelled(label, menu(name, control.options, control.options.indexOf(value), (i) => set(control.options[i])));
  }
  if (control.kind === "toggle") {
    return labelled(label, element("input", { name, type: "checkbox", checked: value, onchange: (event) => set(event.target.checked) }));
  }
  const shown = element("span", { class: "sw-value" }, String(value));
  const range = { min: Math.min(control.low, value), max: Math.max(control.high, value), step: control.step, value };
  return labelled(label, element("input", {
    name, type: "range", ...range,
    oninput: (event) => { shown.textContent = event.target.value; set(Number(event.target.value)); },
  }), shown);
}

function settings(player) {
  const { run, live } = player;
  const parts = [];
  if (run.presets.length > 1) {
    parts.push(labelled("Scenario", menu("preset", run.presets, run.choices.preset ?? 0, (preset) => player.choose({ preset }))));
  }
  if (live) parts.push(...run.controls.map((control) => parameter(control, (value) => player.set(control.name, value))));
  if (live && run.tools.length) {
    const tools = menu("tool", run.tools, run.tools.indexOf(player.tool), (i) => { player.tool = run.tools[i]; });
    parts.push(labelled("Click the picture to", tools));
  }
  if (run.scenes.some((scene) => scene.question)) {
    const predict = { kind: "toggle", name: "predict", label: "Predict first", value: player.asksFirst };
    parts.push(parameter(predict, (on) => { player.asksFirst = on; player.go(player.at); }));
  }
  parts.push(button("Reset", () => player.choose({ preset: run.choices.preset ?? 0 })));
  return parts;
}
