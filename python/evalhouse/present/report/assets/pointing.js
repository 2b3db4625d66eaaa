// Gives a point's value to a finger and to the keyboard, which can't hover.

const TAP_REACH = 32;
let mouse;
addEventListener("pointermove", ({ pointerType, clientX, clientY }) => { mouse = pointerType === "mouse" && { pointerType, clientX, clientY }; });
document.documentElement.onpointerleave = () => { mouse = null; };

// Vega hides the tooltip when any chart is replaced, and shows it again only when the mouse moves.
function restoreTooltip() {
  if (!mouse) return;
  document.elementFromPoint(mouse.clientX, mouse.clientY)?.dispatchEvent(new PointerEvent("pointermove", { ...mouse, bubbles: true }));
}

class Pointer {
  constructor(figure, canHighlight) {
    this.holder = figure.querySelector(".chart");
    this.reading = figure.querySelector(".reading");
    this.canHighlight = canHighlight;
    this.place = 0;
    this.holder.onfocus = () => this.restore();
    this.holder.onblur = () => this.show(null);
    this.holder.onkeydown = (event) => this.press(event);
    this.holder.onpointerdown = ({ pointerType }) => { this.isMouse = pointerType === "mouse"; };
    this.holder.onclick = (event) => this.click(event);
  }

  get points() {
    return [...this.holder.querySelectorAll(".points_marks > *, .other_points_marks > *")];
  }

  // Also after the chart is drawn anew.
  restore() {
    this.show(this.holder.matches(":focus-visible") ? (this.points[this.place] ?? this.points[0]) : null);
  }

  show(point) {
    this.holder.querySelector(".current")?.classList.remove("current");
    point?.classList.add("current");
    if (point) this.place = this.points.indexOf(point);
    this.reading.textContent = point?.ariaLabel ?? "";
  }

  highlight(mark) {
    const config = mark?.__data__?.datum?.config;
    if (config && this.canHighlight) toggleHighlight(config);
  }

  press(event) {
    const { points, place } = this;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = { ArrowRight: place + 1, ArrowDown: place + 1, ArrowLeft: place - 1, ArrowUp: place - 1, Home: 0, End: points.length - 1 }[event.key];
    if (event.key === "Enter") this.highlight(points[place]);
    if (next === undefined) return;
    event.preventDefault();
    this.show(points[next] ?? points[place]);
    points[this.place]?.scrollIntoView({ block: "nearest" });
  }

  // A mouse has the tooltip, so its click highlights. A tap reads the nearest point.
  click({ target, clientX, clientY }) {
    if (this.isMouse) return this.highlight(target);
    const distance = (point) => {
      const { left, right, top, bottom } = point.getBoundingClientRect();
      return Math.hypot(Math.max(left - clientX, 0, clientX - right), Math.max(top - clientY, 0, clientY - bottom));
    };
    const near = this.points.map((point) => [distance(point), point]).filter(([gap]) => gap <= TAP_REACH);
    this.show(near.sort(([a], [b]) => a - b)[0]?.[1]);
  }
}
