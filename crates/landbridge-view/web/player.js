// Which step is showing, and every way to change it: keys, buttons, the slider, the list and the address.
/* exported Player */

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_INTERVAL_MS = 350;

class Player {
  /**
   * @param {number} count
   * @param {(step: number) => void} show Shows a step, from 0.
   */
  constructor(count, show) {
    this.count = count;
    this.show = show;
    this.step = 0;
    this.timer = 0;
    this.addressTimer = 0;
    this.slider = element("slider", HTMLInputElement);
    this.speed = element("speed", HTMLSelectElement);
    this.button = element("play", HTMLButtonElement);

    this.button.onclick = () => this.toggle();
    element("restart", HTMLButtonElement).onclick = () => this.jump(0);
    element("back", HTMLButtonElement).onclick = () => this.jump(this.step - 1);
    element("forward", HTMLButtonElement).onclick = () => this.jump(this.step + 1);
    element("finish", HTMLButtonElement).onclick = () => this.jump(count - 1);
    this.slider.oninput = () => this.jump(this.slider.valueAsNumber - 1);
    this.speed.onchange = () => this.timer && this.play();
    addEventListener("keydown", (event) => this.press(event));

    const readAddress = () => this.jump(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1);
    addEventListener("hashchange", readAddress);
    readAddress();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (isShortcut(event) || event.shiftKey) return;
    // Space presses a control that was reached by Tab. The speed menu keeps only Up, Down and Enter.
    const isPressable = event.target instanceof Element && event.target.matches("button:not(#play), summary");
    if (event.key === " " && isPressable) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => this.jump(this.step - 1),
      ArrowRight: () => this.jump(this.step + 1),
      Home: () => this.jump(0),
      End: () => this.jump(this.count - 1),
      " ": () => this.toggle(),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.go(step);
  }

  /** @param {number} step */
  go(step) {
    this.step = Math.min(this.count - 1, Math.max(0, step));
    const counter = `step ${this.step + 1} / ${this.count}`;
    element("counter", HTMLElement).textContent = counter;
    this.slider.valueAsNumber = this.step + 1;
    this.slider.ariaValueText = counter;
    this.show(this.step);
    if (!this.addressTimer) this.writeAddress();
  }

  writeAddress() {
    const hash = `#step=${this.step + 1}`;
    this.addressTimer = 0;
    // A page in a frame's srcdoc, as in a notebook, has no address of its own.
    if (location.hash === hash || location.protocol === "about:") return;
    history.replaceState(null, "", hash);
    this.addressTimer = setTimeout(() => this.writeAddress(), ADDRESS_INTERVAL_MS);
  }

  toggle() {
    if (this.timer) return this.pause();
    if (this.step === this.count - 1) this.go(0);
    this.play();
  }

  play() {
    clearInterval(this.timer);
    this.timer = setInterval(() => {
      this.go(this.step + 1);
      if (this.step === this.count - 1) this.pause();
    }, 1000 / Number(this.speed.value));
    this.announce();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.announce();
  }

  announce() {
    this.button.ariaLabel = this.timer ? "Pause" : "Play";
    // Sentences come faster than they can be spoken while playing.
    element("narration", HTMLElement).ariaLive = this.timer ? "off" : "polite";
  }
}
