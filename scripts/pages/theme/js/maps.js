// A map traces the result that is pointed at, and holds the trace of one that is pressed or found by name.
for (const map of document.querySelectorAll(".map")) {
  const SCALES = [0.25, 0.4, 0.55, 0.75, 1, 1.3];
  const isWhole = map.classList.contains("whole");
  const drawing = map.querySelector("svg");
  const edges = [...map.querySelectorAll("path")].map((path) => ({ path, from: path.dataset.from, to: path.dataset.to }));
  const boxes = new Map([...map.querySelectorAll("a")].map((box) => [box.dataset.node, box]));
  let held;

  const reach = (start, from, to) => {
    const found = new Set([start]);
    for (const node of found) for (const edge of edges) if (edge[from] === node) found.add(edge[to]);
    return found;
  };

  const trace = (slug) => {
    const [needed, using] = [reach(slug, "to", "from"), reach(slug, "from", "to")];
    map.classList.toggle("tracing", Boolean(slug));
    for (const { path, from, to } of edges) path.classList.toggle("traced", needed.has(to) || using.has(from));
    for (const [node, box] of boxes) box.classList.toggle("traced", needed.has(node) || using.has(node));
    return { below: needed.size - 1, above: using.size - 1 };
  };

  const status = site.element("p", { role: "status" });
  const hold = (slug) => {
    held = boxes.has(slug) ? slug : undefined;
    const counts = trace(held);
    for (const [node, box] of boxes) box.classList.toggle("held", node === held);
    if (isWhole) site.keepInAddress({ trace: held });
    if (!held) return status.replaceChildren(site.say("Choose a result to trace it."));
    const box = boxes.get(held);
    status.replaceChildren(
      site.element("a", { href: box.getAttribute("href") }, box.getAttribute("aria-label")), " ",
      isWhole ? site.say("Rests on: {below}. Used by: {above}.", counts) : "", " ",
      site.button(site.say("Clear"), () => hold()),
    );
  };

  const middle = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const centre = ([x, y]) => map.scrollBy(x - middle(map)[0], y - middle(map)[1]);

  let level = SCALES.indexOf(1);
  const zoom = (step) => {
    const [before, [x, y]] = [drawing.getBoundingClientRect(), middle(map)];
    level += step;
    drawing.style.cssText = `width: ${SCALES[level] * drawing.viewBox.baseVal.width}px; height: auto`;
    const after = drawing.getBoundingClientRect();
    const ratio = after.width / before.width;
    centre(held ? middle(boxes.get(held)) : [after.x + (x - before.x) * ratio, after.y + (y - before.y) * ratio]);
    [smaller.disabled, larger.disabled] = [level === 0, level === SCALES.length - 1];
  };
  const smaller = Object.assign(site.button("−", () => zoom(-1)), { ariaLabel: site.say("Zoom out"), className: "zoom" });
  const larger = Object.assign(site.button("+", () => zoom(1)), { ariaLabel: site.say("Zoom in"), className: "zoom" });

  const searchBox = () => {
    const label = site.say("Find a result on the map");
    const input = site.element("input", { type: "search", placeholder: label, ariaLabel: label });
    const list = site.element("ul");
    const choose = (slug) => {
      list.replaceChildren();
      hold(slug);
      centre(middle(boxes.get(slug)));
      bar.scrollIntoView();
      boxes.get(slug).focus({ preventScroll: true }); // which also puts a phone's keyboard away
    };
    const offer = async () => {
      const say = (words) => list.replaceChildren(site.element("li", {}, words));
      if (!site.searchIndex) say(site.say("Loading the index…"));
      const find = await site.finder().catch((error) => say(error.message));
      if (!find) return;
      const pages = find(input.value, 40).hits.map(({ page }) => page).filter(({ slug }) => boxes.has(slug)).slice(0, 6);
      list.replaceChildren(...pages.map(({ slug, title }) => site.element("li", {}, site.button(title, () => choose(slug)))));
      if (!pages.length && input.value.trim()) say(site.say("No result was found."));
    };
    input.oninput = offer;
    const onsubmit = (event) => {
      event.preventDefault();
      offer().then(() => list.querySelector("button")?.click());
    };
    const onkeydown = (event) => {
      if (event.key === "Escape") list.replaceChildren();
      site.moveByArrows(event, [input, ...list.querySelectorAll("button")]);
    };
    return site.element("form", { role: "search", onsubmit, onkeydown }, input, list);
  };
  const bar = site.element("div", { className: "map-bar" }, isWhole ? searchBox() : "", smaller, larger, status);
  map.before(bar);

  const nodeAt = (event) => event.target.closest("a")?.dataset.node;
  map.addEventListener("pointerover", (event) => event.pointerType === "mouse" && trace(held ?? nodeAt(event)));
  map.addEventListener("focusin", (event) => trace(held ?? nodeAt(event)));
  for (const type of ["pointerleave", "focusout"]) map.addEventListener(type, () => trace(held));
  map.addEventListener("keydown", (event) => event.key === "Escape" && hold());
  // A second press follows the link.
  map.addEventListener("click", (event) => {
    const slug = nodeAt(event);
    if (!slug || slug === held || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    hold(slug);
  });

  hold(isWhole ? new URLSearchParams(location.search).get("trace") : undefined);
  if (!isWhole && drawing.viewBox.baseVal.width > map.clientWidth) zoom(-1);
  const first = boxes.get(held) ?? map.querySelector(".here") ?? boxes.get("entropy");
  if (first) centre(middle(first));
  if (held) bar.scrollIntoView();
}
