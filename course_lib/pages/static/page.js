// What slides, the playground and the site share.

function setTheme(theme) { document.documentElement.dataset.theme = localStorage.stepwiseTheme = theme; }
function switchTheme() { setTheme(document.documentElement.dataset.theme === "dark" ? "light" : "dark"); }
setTheme(localStorage.stepwiseTheme ?? "light");

for (const formula of document.querySelectorAll(".math")) {
  katex.render(formula.textContent, formula, { displayMode: formula.tagName === "DIV", throwOnError: false });
}

async function post(action, body) {
  try {
    const response = await fetch(`do/${action}`, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) });
    return response.ok ? await response.json() : { error: "That failed. The terminal shows why." };
  } catch {
    return { error: "The course's server has stopped. Start it again in the terminal." };
  }
}
