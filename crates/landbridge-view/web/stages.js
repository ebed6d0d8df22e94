// A plan's curve and its slider, which show the plan as it stands after each stage.
/* exported followStages */

/**
 * @param {ReportView} view
 * @param {Part[]} stages The first, in order.
 */
function followStages(view, stages) {
  const slider = element("stage", HTMLInputElement);
  /** @type {string[]} */
  const captions = embedded("stage-data");
  const dots = [...document.querySelectorAll("#curve circle")];
  slider.oninput = () => {
    const built = slider.valueAsNumber;
    slider.ariaValueText = captions[built];
    setText("stage-caption", captions[built]);
    dots.forEach((dot, stage) => dot.classList.toggle("unbuilt", stage > built));
    view.showOnly(built === Number(slider.max) ? null : stages.slice(0, built));
  };
}
