// Keeps the page still under a finger, and lets pass the taps that were meant for something else.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 40;
const REACTION_MS = 350; // nobody has aimed at what has been there for less
const CONTROLS = "button, summary, select, label, a";

const meaning = (control) => control?.dataset.tap ?? control?.dataset.form ?? control;
const within = ({ left, right, top, bottom }, x, y) => left <= x && x <= right && top <= y && y <= bottom;

function inView() {
  const reachable = document.querySelector("dialog[open]") ?? document;
  return [...reachable.querySelectorAll(CONTROLS)]
    .map((control) => ({ control, meant: meaning(control), box: control.getBoundingClientRect() }))
    .filter(({ box }) => box.height && box.bottom > 0 && box.top < innerHeight);
}

function scrollerOf(element) {
  for (let each = element.parentElement; each; each = each.parentElement) {
    if (getComputedStyle(each).overflowY === "auto") return each;
  }
  return document.scrollingElement;
}

let earlier = []; // the controls as they stood before the last changes, and until when
let settling;

/** Makes a change that the user did not ask for. What they are likeliest to tap next stays where it is. */
export function steadily(change, thenScroll = () => {}) {
  const before = inView();
  change();
  const kept = before.filter(({ control }) => control.isConnected && !control.closest("#talk, #outbox, #log, .beacon"));
  const offCentre = ({ box }) => Math.abs(box.top - innerHeight / 2);
  const anchor =
    kept.find(({ control }) => control.closest("#lists")) ?? kept.sort((a, b) => offCentre(a) - offCentre(b))[0];
  if (anchor) scrollerOf(anchor.control).scrollTop += anchor.control.getBoundingClientRect().top - anchor.box.top;
  thenScroll();

  const moved = before.filter(({ control, meant, box }) => {
    const now = control.getBoundingClientRect();
    return meaning(control) !== meant || Math.hypot(now.left - box.left, now.top - box.top) > 4;
  });
  if (!moved.length) return;
  const until = performance.now() + REACTION_MS;
  earlier = [...earlier, ...moved.map((each) => ({ ...each, until }))];
  document.body.classList.add("shifted");
  clearTimeout(settling);
  settling = setTimeout(() => {
    earlier = [];
    document.body.classList.remove("shifted");
  }, REACTION_MS);
}

let last = null; // the last tap that counted

/** The second half of a double tap lands on whatever the first put there. A stepper takes every one. */
function isSecondHalf({ target, clientX, clientY, timeStamp }) {
  if (!last || timeStamp - last.timeStamp > DOUBLE_TAP_MS) return false;
  if (Math.hypot(clientX - last.clientX, clientY - last.clientY) > DOUBLE_TAP_PX) return false;
  const control = target.closest(CONTROLS);
  return !(control?.dataset.steps !== undefined && last.beside.includes(control));
}

function wasAimedElsewhere({ target, clientX, clientY, timeStamp }) {
  const control = target.closest(CONTROLS);
  const aimed = earlier.find(({ box, until }) => timeStamp < until && within(box, clientX, clientY));
  return Boolean(control && aimed) && aimed.meant !== meaning(control);
}

/** `onMissed` is told of a tap whose button had just moved. */
export function guardTaps(onMissed) {
  const stop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  // A drop-down list opens as it is pressed.
  addEventListener("mousedown", (event) => event.target.closest("select") && isSecondHalf(event) && stop(event), true);
  addEventListener(
    "click",
    (event) => {
      const { target, clientX, clientY, timeStamp, detail } = event;
      if (!detail || target.closest("#talk-button, input")) return; // a key; or what has its own second tap
      if (isSecondHalf(event)) return stop(event);
      if (wasAimedElsewhere(event)) {
        stop(event);
        return onMissed();
      }
      const beside = [...(target.closest("ul, fieldset")?.querySelectorAll("[data-steps]") ?? [])];
      last = { clientX, clientY, timeStamp, beside };
    },
    true,
  );
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}
