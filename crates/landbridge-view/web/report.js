// The report page: the answer on its map, and tables whose rows are shown there.

start(async () => {
  const ground = await loadGround(embedded("map-data"));
  const { graph } = ground.map;
  const view = new ReportView(ground, await loadRegions(ground), graph && (await loadNetwork(graph)));
  steer(view);
  preparePrinting(view);

  /** @type {TablesPayload} */
  const payload = embedded("table-data");
  const parts = await loadParts(payload);
  /** @param {Part} part */
  const choose = (part) => {
    view.choose(part === view.chosen ? null : part);
    view.canvas.scrollIntoView({ block: "nearest" });
  };
  const cards = [...document.querySelectorAll(".listing")];
  view.listings = cards.map((card, index) => new Listing(card, payload.tables[index], parts[index], choose));
  if (document.getElementById("stage")) followStages(view, parts[0]);

  const wideners = document.querySelectorAll(".widen");
  for (const button of wideners) {
    button.addEventListener("click", () => {
      const isWide = document.querySelector("main")?.classList.toggle("wide");
      for (const each of wideners) each.ariaPressed = String(isWide);
    });
  }
});
