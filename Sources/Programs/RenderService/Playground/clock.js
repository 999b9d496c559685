// The time slider and the play button. A time of null stands for the model values.

const byId = (id) => document.getElementById(id);
const [bar, slider, button] = [byId("clock"), byId("time"), byId("play")];

/** `onChange` is told of every new time. Gives the clock. */
export function createClock(onChange) {
  let time = null;
  let duration = 0;
  let startedAt = null;

  function show() {
    bar.hidden = duration === 0;
    slider.max = duration;
    slider.value = time ?? 0;
    button.textContent = startedAt === null ? "Play" : "Pause";
    byId("shown-time").textContent = time === null ? "model values" : `${time.toFixed(2)} of ${duration.toFixed(2)} s`;
    byId("rewind").disabled = time === null;
  }

  function set(seconds) {
    time = seconds;
    show();
    onChange();
  }

  function stopAt(seconds) {
    startedAt = null;
    set(seconds);
  }

  // It follows the wall clock, so a slow server drops frames and keeps the pace.
  function tick(now) {
    if (startedAt === null) return;
    set(Math.max(0, (now - startedAt) / 1000) % duration);
    requestAnimationFrame(tick);
  }

  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  byId("rewind").addEventListener("click", () => stopAt(null));
  button.addEventListener("click", () => {
    if (startedAt !== null) return stopAt(time);
    startedAt = performance.now() - 1000 * (time ?? 0);
    requestAnimationFrame(tick);
  });

  return {
    query: () => (time === null ? {} : { time: time.toFixed(3) }),
    setDuration(seconds) {
      duration = seconds;
      if (duration === 0) [time, startedAt] = [null, null];
      show();
    },
  };
}
