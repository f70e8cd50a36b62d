// A whole game: endless new levels, a warning at a dead end, and hints.
import { Cell, deadlock, Game, generate, hint } from "pushpeg";

const KEYS = { ArrowLeft: "l", ArrowUp: "u", ArrowRight: "r", ArrowDown: "d" };
const TILE = 40;
// What to draw for each flag, from the back to the front: the colour, the inset and the rounding.
const LOOKS = [
  [Cell.Floor, "#273047", 0, 0],
  [Cell.Wall, "#62719a", 0, 0],
  [Cell.Box, "#f0a830", 4, 4],
  [Cell.Worker, "#ee6352", 6, TILE],
  [Cell.Goal, "#6cc6f5", 14, TILE],
];

const context = document.querySelector("canvas").getContext("2d");
const output = document.querySelector("output");
let game;
let thinking = new AbortController();

function draw() {
  context.reset();
  game.cells.forEach((cell, index) => {
    const [x, y] = [(index % game.width) * TILE, Math.floor(index / game.width) * TILE];
    for (const [, colour, inset, radius] of LOOKS.filter(([flag]) => cell & flag)) {
      context.fillStyle = colour;
      context.beginPath();
      context.roundRect(x + inset, y + inset, TILE - 2 * inset, TILE - 2 * inset, radius);
      context.fill();
    }
  });
}

async function changed() {
  // A hint for the old position is of no use now.
  thinking.abort();
  const { signal } = (thinking = new AbortController());
  draw();
  output.value = game.solved ? "Solved!" : `Moves: ${game.moves.length}. Use the arrow keys.`;
  const lost = await deadlock(game.level, { after: game.moves });
  if (lost && !signal.aborted) output.value = `Dead end: ${lost.message}.`;
}

async function newLevel() {
  const [level] = await generate({ size: [8, 8], boxes: 2, pushes: [6, 12] });
  game = await Game.start(level.board);
  await changed();
}

async function playHint() {
  const { signal } = thinking;
  try {
    const { push, message } = await hint(game.level, { after: game.moves, timeLimit: 5, signal });
    if (push && game.play(push)) await changed();
    else if (message) output.value = `No hint: ${message}.`;
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

await newLevel();
document.querySelector("#new").onclick = newLevel;
document.querySelector("#hint").onclick = playHint;
for (const action of ["undo", "redo", "restart"]) {
  document.getElementById(action).onclick = () => {
    game[action]();
    changed();
  };
}
addEventListener("keydown", (event) => {
  if (event.key in KEYS && game.play(KEYS[event.key])) changed();
});
