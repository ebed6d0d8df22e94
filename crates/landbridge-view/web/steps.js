// The steps page: ties the player to the map, the pseudocode and the list of steps.

/**
 * Marks one item of a list as the current one, and scrolls that list alone to it.
 * @param {HTMLElement} list
 * @param {number} index
 */
function markCurrent(list, index) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = /** @type {HTMLElement} */ (list.children[index]);
  item.ariaCurrent = "step";
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  return item;
}

start(async () => {
  const ground = await loadGround(embedded("map-data"));
  /** @type {StoryPayload} */
  const story = embedded("story-data");
  const drawingOf = await loadReplay(story, ground);
  const view = new MapView(ground, drawingOf(0));
  steer(view);

  const list = element("all-steps", HTMLElement);
  /** @param {number} step */
  const showQueue = (step) => showWaiting(story.steps[step].waiting, story.steps[step - 1]?.waiting ?? null);
  const player = new Player(story.steps.length, (step) => {
    view.show(drawingOf(step));
    markCurrent(element("pseudocode", HTMLElement), story.steps[step].line - 1);
    element("sentence", HTMLElement).textContent = markCurrent(list, step).textContent;
    showQueue(step);
  });
  addEventListener("resize", () => showQueue(player.step));
  list.querySelectorAll("a").forEach((link, step) => {
    link.onclick = (event) => {
      event.preventDefault();
      player.jump(step);
    };
  });

  const graph = element("graph", HTMLButtonElement);
  graph.onclick = () => {
    view.showGraph(!view.graph);
    graph.ariaChecked = String(view.graph);
  };
  // A clicked button does not keep the focus, or Space would press it again in place of playing.
  addEventListener("click", ({ target, detail }) => {
    const isClicked = detail > 0 && target instanceof Element && target.closest("button, summary");
    if (isClicked) view.canvas.focus({ preventScroll: true });
  });
});
