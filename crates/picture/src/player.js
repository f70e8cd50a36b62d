"use strict";
// Plays a scene's beats on its SVG. It knows nothing of either puzzle.
const byId = (id) => document.getElementById(id);
const scene = JSON.parse(byId("data").textContent);
const pieces = [...byId("pieces").children];
const poses = pieces.map((piece) => ({
  sprite: scene.sprites.indexOf(piece.getAttribute("href").slice(1)),
  x: Number(piece.getAttribute("x")),
  y: Number(piece.getAttribute("y")),
}));

// Each change learns where its piece came from, so that it can be played backwards.
let milestones = 0;
const beats = scene.beats.map(([milestone, ...numbers]) => {
  const changes = [];
  for (let at = 0; at < numbers.length; at += 4) {
    const [piece, sprite, x, y] = numbers.slice(at, at + 4);
    changes.push({ piece, from: poses[piece], to: { sprite, x, y } });
    poses[piece] = { sprite, x, y };
  }
  milestones += milestone;
  return { changes, milestone, milestones };
});

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let made = 0; // Moves made.
let part = 0; // How far the next has got, while playing.
let animation = null;

function place(piece, { sprite, x, y }) {
  pieces[piece].setAttribute("href", "#" + scene.sprites[sprite]);
  pieces[piece].setAttribute("x", x);
  pieces[piece].setAttribute("y", y);
}

// As Scene::between.
function between(from, to, part) {
  const sprite = part < 0.5 ? from.sprite : to.sprite;
  const towards = (a, b, distance) => a + Math.sign(b - a) * Math.max(0, Math.min(distance, Math.abs(b - a)));
  if (scene.lift === null) {
    return { sprite, x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  }
  const up = from.y - scene.lift;
  const across = Math.abs(to.x - from.x);
  const gone = part * (up + across + to.y - scene.lift);
  const y = gone < up ? from.y - gone : towards(scene.lift, to.y, gone - up - across);
  return { sprite, x: towards(from.x, to.x, gone - up), y };
}

function show(target) {
  target = Math.max(0, Math.min(target, beats.length));
  // Only the last pose of each piece is drawn, which keeps a long scrub quick.
  const moved = new Map(beats[made]?.changes.map(({ piece, from }) => [piece, from]));
  while (made < target) beats[made++].changes.forEach(({ piece, to }) => moved.set(piece, to));
  while (made > target) beats[--made].changes.forEach(({ piece, from }) => moved.set(piece, from));
  moved.forEach((pose, piece) => place(piece, pose));

  const passed = made > 0 ? beats[made - 1].milestones : 0;
  const pushes = scene.milestone === "push" ? ` · push ${passed}/${milestones}` : "";
  byId("counters").textContent = `Move ${made}/${beats.length}${pushes}`;
  byId("ending").textContent = made < beats.length ? "" : scene.endsSolved ? "Solved" : "Not solved";
  byId("scrubber").value = made;
}

function stopAt(target) {
  cancelAnimationFrame(animation);
  animation = null;
  part = 0;
  byId("play").textContent = "Play";
  show(target);
}

function toggle() {
  if (animation !== null) return stopAt(made);
  if (made === beats.length) show(0);
  byId("play").textContent = "Pause";
  let before = null;
  const frame = (now) => {
    // A hidden tab gets no frames; it should not leap ahead when it returns.
    part += (Math.min(now - (before ?? now), 100) / 1000) * byId("speed").value;
    before = now;
    show(made + Math.floor(part));
    part %= 1;
    if (made === beats.length) return stopAt(made);
    if (!stillness.matches) {
      beats[made].changes.forEach(({ piece, from, to }) => place(piece, between(from, to, part)));
    }
    animation = requestAnimationFrame(frame);
  };
  animation = requestAnimationFrame(frame);
}

function jump(direction) {
  let target = made + direction;
  while (target > 0 && target < beats.length && !beats[target - 1].milestone) target += direction;
  stopAt(target);
}

function changeSpeed(notches) {
  const menu = byId("speed");
  menu.selectedIndex = Math.max(0, Math.min(menu.selectedIndex + notches, menu.length - 1));
}

const actions = {
  first: () => stopAt(0),
  back: () => stopAt(made - 1),
  play: toggle,
  forward: () => stopAt(made + 1),
  last: () => stopAt(beats.length),
};
const keys = {
  " ": actions.play,
  Home: actions.first,
  End: actions.last,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  ArrowUp: () => jump(-1),
  ArrowDown: () => jump(1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", (event) => {
    action();
    // After a mouse click, Space should play, and not press the same button again.
    if (event.detail > 0) byId(id).blur();
  });
}
byId("scrubber").max = beats.length;
byId("scrubber").addEventListener("input", (event) => stopAt(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const focus = event.target.tagName;
  const taken = focus === "SELECT" || (focus === "BUTTON" && event.key === " ");
  if (taken || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
for (const speed of [...new Set([1, 2, 4, 8, 16, 32, 64, 256, scene.speed])].sort((a, b) => a - b)) {
  byId("speed").add(new Option(`${speed}/s`, speed, false, speed === scene.speed));
}
show(0);
