// Shows the markup that Python writes, and reports clicks and keys. It knows no rules.

const SKELETON = `
  <style></style>
  <div class="bk-main">
    <div class="bk-top" data-region="top"></div>
    <svg class="bk-board" role="group">
      <g class="bk-ground"></g><g class="bk-overlay bk-marks" aria-hidden="true"></g>
    </svg>
    <div class="bk-message" role="status" data-region="message"></div>
    <div class="bk-under" data-region="under"></div>
  </div>
  <div class="bk-side" data-region="side"></div>`;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHORTCUTS = { r: "roll", z: "undo", y: "redo", Escape: "cancel" };

// Make `live` match `wanted` in place. Replacing an element between mouse-down and mouse-up
// would lose the click, and the focus with it.
function morph(live, wanted) {
  const news = [...wanted.childNodes];
  news.forEach((next, index) => {
    const old = live.childNodes[index];
    if (!old) live.append(next);
    else if (old.nodeName !== next.nodeName) old.replaceWith(next);
    else if (old.nodeType === Node.TEXT_NODE) {
      if (old.data !== next.data) old.data = next.data;
    } else if (!old.isEqualNode(next)) {
      const chosen = next.value;
      const changed = old.getAttribute("value") !== next.getAttribute("value");
      for (const { name } of [...old.attributes]) {
        if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
      }
      for (const { name, value } of next.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      morph(old, next);
      const dragging = old.matches(":active");
      if (old.nodeName === "SELECT" || (old.nodeName === "INPUT" && changed && !dragging)) {
        old.value = chosen;
      }
    }
  });
  while (live.childNodes.length > news.length) live.lastChild.remove();
}

function nearest(spaces, from, [right, down]) {
  const origin = from.transform.baseVal[0].matrix;
  let best = from, least = Infinity;
  for (const space of spaces) {
    const { e, f } = space.transform.baseVal[0].matrix;
    const ahead = (e - origin.e) * right + (f - origin.f) * down;
    const aside = Math.abs((e - origin.e) * down + (f - origin.f) * right);
    if (ahead > 1 && ahead + 3 * aside < least) [best, least] = [space, ahead + 3 * aside];
  }
  return best;
}

function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function render({ model, el }) {
  const root = document.createElement("div");
  root.className = "bk bk-panel tex2jax_ignore mathjax_ignore";
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take Z as "undo a cell"
  root.innerHTML = SKELETON;
  el.append(root);
  const board = root.querySelector(".bk-board");
  const sender = Math.random(); // one widget can be shown twice, and only one copy should download
  const send = (action, more, buffers) => model.send({ action, sender, ...more }, undefined, buffers);
  let spaces = [], timer, sliding;

  function focus(space) {
    for (const other of spaces) other.setAttribute("tabindex", other === space ? 0 : -1);
    space.focus({ preventScroll: true });
  }

  function showGround() {
    const { markup, box, shape, widest, label, id } = model.get("_ground");
    root.querySelector("style").textContent = `.bk-still-${id} { display: none; }`;
    root.classList.toggle("bk-boardless", !markup);
    root.style.setProperty("--shape", shape);
    root.style.setProperty("--widest", `${widest}px`);
    board.setAttribute("viewBox", box);
    board.setAttribute("aria-label", label);
    board.querySelector(".bk-ground").innerHTML = markup;
    spaces = [...board.querySelectorAll("[data-space]")];
    spaces.forEach((space, number) => {
      space.setAttribute("role", "button");
      space.setAttribute("tabindex", number ? -1 : 0);
    });
    showView();
  }

  function showView() {
    const { regions, spoken, lit, tick } = model.get("_view");
    board.querySelector(".bk-marks").innerHTML = regions.marks;
    for (const region of root.querySelectorAll("[data-region]")) {
      const wanted = document.createElement("div");
      wanted.innerHTML = regions[region.dataset.region];
      morph(region, wanted);
    }
    spaces.forEach((space, number) => {
      const label = [space.firstChild.textContent, spoken[number]].filter(Boolean).join(": ");
      if (space.getAttribute("aria-label") !== label) space.setAttribute("aria-label", label);
      space.classList.toggle("bk-lit", lit.includes(number));
    });
    // The page paces the bots, since a kernel in a browser has no threads or timers.
    clearTimeout(timer);
    if (tick) timer = setTimeout(() => send("tick", { value: tick.token }), tick.wait);
  }

  function onMessage(message) {
    if (message.sender === sender) download(message.name, message.text);
  }

  root.addEventListener("click", ({ target }) => {
    const space = target.closest("[data-space]");
    const button = target.closest("button[data-action]");
    if (space) {
      focus(space);
      send("space", { value: space.dataset.space });
    } else if (button?.dataset.action === "choose-file") root.querySelector("[type=file]").click();
    else if (button) send(button.dataset.action, { value: button.value });
  });
  root.addEventListener("input", ({ target }) => {
    if (target.type !== "range" || sliding) return;
    sliding = setTimeout(() => {
      sliding = undefined;
      send(target.dataset.action, { value: target.value });
    }, 60);
  });
  root.addEventListener("change", async ({ target }) => {
    const { action, seat, limit } = target.dataset;
    if (target.type === "file" && target.files.length) {
      const data = await target.files[0].slice(0, Number(limit) + 1).arrayBuffer();
      send(action, {}, [data]);
      target.value = "";
    } else if (action) send(action, { value: target.value, seat });
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    send(form.dataset.action, { fields: Object.fromEntries(new FormData(form)) });
    if ("clear" in form.dataset) form.reset();
  });
  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    event.stopPropagation();
    if (event.target.matches("input, select")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const space = event.target.closest("[data-space]");
    if (space && ARROWS[key]) focus(nearest(spaces, space, ARROWS[key]));
    else if (space && (key === "Enter" || key === " ")) send("space", { value: space.dataset.space });
    else if (SHORTCUTS[key]) send(SHORTCUTS[key], {});
    else if (key === "n") {
      const { lit } = model.get("_view");
      if (lit.length) focus(spaces[lit.find((number) => number > spaces.indexOf(space)) ?? lit[0]]);
    } else return;
    event.preventDefault();
  });

  model.on("change:_ground", showGround);
  model.on("change:_view", showView);
  model.on("msg:custom", onMessage);
  showGround();
  return () => {
    clearTimeout(timer);
    model.off("change:_ground", showGround);
    model.off("change:_view", showView);
    model.off("msg:custom", onMessage);
  };
}

export default { render };
