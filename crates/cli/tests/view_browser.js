// Operates the player in the frame through its controls, and judges it only by what it draws.
function operate(player) {
  const page = player.document;
  const byId = (id) => page.getElementById(id);
  const check = (holds, what) => { if (!holds) throw new Error(what); };
  const press = (key) => page.body.dispatchEvent(new player.KeyboardEvent("keydown", { key, bubbles: true }));
  const made = () => Number(byId("counters").textContent.match(/\d+/)[0]);
  const picture = () => byId("pieces").innerHTML;
  const drawn = (name) => [...page.querySelectorAll(`use[href^="#${name}"]`)];
  const middle = (use) => Math.round(use.getBBox().x + use.getBBox().width / 2);
  const places = (name) => drawn(name).map((use) => [use.getAttribute("x"), use.getAttribute("y")]).sort().join(" ");
  const isSolved = () => drawn("goal").length > 0
    ? places("box") === places("goal")
    : drawn("disc").length > 0 && drawn("disc").every((disc, index, discs) =>
        middle(disc) === middle(drawn("peg-C")[0]) && (index === 0 || disc.getBBox().y > discs[index - 1].getBBox().y));

  const total = Number(byId("scrubber").max);
  const pictures = [picture()];
  check(total > 0 && !player.injected, "the page has moves, and its title is only text");
  while (made() < total) {
    check(!isSolved() && byId("ending").textContent === "", "it is not solved before the end");
    byId("forward").click();
    check(made() === pictures.length && picture() !== pictures.at(-1), "each step changes the picture");
    pictures.push(picture());
  }
  check(isSolved() && byId("ending").textContent === "Solved", "the last step solves the puzzle");

  const isAt = (move) => made() === move && picture() === pictures[move];
  for (const [key, move] of [
    ["ArrowRight", total], ["ArrowLeft", total - 1], ["Home", 0], ["ArrowLeft", 0],
    ["ArrowDown", 2], ["ArrowRight", 3], ["ArrowUp", 2], ["End", total],
  ]) {
    press(key);
    check(isAt(move), `${key} goes to move ${move}`);
  }
  byId("scrubber").value = 5;
  byId("scrubber").dispatchEvent(new player.Event("input"));
  check(isAt(5), "the scrubber goes to a move");
  for (const [button, move] of [["back", 4], ["last", total], ["first", 0]]) {
    byId(button).click();
    check(isAt(move), `the ${button} button goes to move ${move}`);
  }

  // The test supplies the frames, so that nothing depends on the machine's speed.
  let pending = null, now = 0;
  player.requestAnimationFrame = (callback) => { pending = callback; return 1; };
  player.cancelAnimationFrame = () => { pending = null; };
  const run = (frames) => { while (pending && frames-- > 0) pending(now += 30); };
  byId("play").click();
  run(20);
  press(" ");
  check(made() > 0 && made() < total && isAt(made()) && !pending, "a pause leaves no piece in mid-move");
  const slower = Number(byId("speed").value);
  press("+");
  check(byId("speed").value > slower, "+ speeds it up");
  press(" ");
  run(1000);
  check(isAt(total) && byId("play").textContent === "Play", "playing stops at the end");

  for (const element of page.querySelectorAll("h1, #byline:not(:empty), #stage svg, button, input, select")) {
    const box = element.getBoundingClientRect();
    check(box.width >= 36 && box.left >= 0 && box.right <= player.innerWidth && box.bottom <= player.innerHeight,
      `${element.id || element.tagName} fits a phone`);
  }
}

addEventListener("load", () => {
  const report = document.querySelector("pre");
  try {
    operate(frames[0]);
    report.textContent = "passed";
  } catch (error) {
    report.textContent = `failed: ${error.message}`;
  }
});
