import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { level_fault } from "../../../generated/rules.js";
import { type Direction, Game, type Square } from "../../../package/index.js";
import { Board, type Touch } from "../../board/board.js";
import { type Tile, tileUrl } from "../../board/paint.js";
import { marks, STEPS, type View } from "../../board/view.js";
import { Button, Figures, Status, useKeys } from "../../parts/controls.js";
import { rememberLevel } from "../../state/library.js";
import { amend, go, type Level } from "../../state/route.js";
import { copy, copyLink } from "../../state/share.js";
import * as sketch from "./sketch.js";
import { useVerdict } from "./verdict.js";

const TOOLS: [sketch.Tool, string, Tile][] = [
  ["wall", "Wall", "wall"],
  ["floor", "Floor", "floor"],
  ["box", "Box", "box"],
  ["goal", "Goal", "goal"],
  ["worker", "Worker", "worker-down"],
];
/** Browsers refuse to change the address many times a second. */
const AMEND_MS = 400;

export function Edit({ level: given }: { level: Level }) {
  const [text, setText] = useState(given.board);
  const [title, setTitle] = useState(given.title);
  const [author, setAuthor] = useState(given.author);
  const [tool, setTool] = useState<sketch.Tool>("wall");
  const [cursor, setCursor] = useState<Square>();
  const history = useRef({ past: [] as string[], future: [] as string[] }).current;
  const stroke = useRef<{ view: View; erasing: boolean; last: Square }>();
  const view = useMemo(() => sketch.fromText(text), [text]);
  const verdict = useVerdict(text);
  const board = useMemo(() => (level_fault(text) ? text : new Game(text).level), [text]);
  const level = { board, title, author, from: given.from };

  useEffect(() => {
    // The other screens show the last board that was a level.
    if (verdict.isLevel) rememberLevel(level);
    const timer = setTimeout(() => {
      if (location.hash.startsWith("#edit")) amend({ screen: "edit", level });
    }, AMEND_MS);
    return () => clearTimeout(timer);
  }, [board, title, author]);

  const change = (next: string) => {
    history.past.push(text);
    history.future.length = 0;
    setText(next);
  };
  const travel = (from: string[], to: string[]) => () => {
    const next = from.pop();
    if (next === undefined) return;
    to.push(text);
    setText(next);
  };
  const [undo, redo] = [travel(history.past, history.future), travel(history.future, history.past)];

  const draw = ({ phase, square }: Touch) => {
    if (phase === "down") {
      stroke.current = { view, erasing: sketch.erases(view, tool, square), last: square };
      setCursor(undefined);
      change(text);
    }
    const current = stroke.current;
    if (!current || phase === "cancel") return;
    for (const passed of line(current.last, square)) {
      current.view = sketch.painted(current.view, tool, passed, current.erasing);
    }
    current.last = square;
    setText(sketch.toText(current.view));
  };
  const moveCursor = (direction: Direction) => () => {
    const [row, column] = cursor ?? [0, 0];
    const [down, across] = STEPS[direction];
    const within = (index: number, size: number) => Math.min(Math.max(index, 0), size - 1);
    setCursor([within(row + down, view.height), within(column + across, view.width)]);
  };
  const stamp = (chosen: sketch.Tool) => () => {
    setTool(chosen);
    if (!cursor) return;
    change(
      sketch.toText(sketch.painted(view, chosen, cursor, sketch.erases(view, chosen, cursor))),
    );
  };
  useKeys({
    ...{ arrowleft: moveCursor("l"), arrowup: moveCursor("u") },
    ...{ arrowright: moveCursor("r"), arrowdown: moveCursor("d") },
    ...Object.fromEntries(TOOLS.map(([name], index) => [index + 1, stamp(name)])),
    ...{ " ": stamp(tool), escape: () => setCursor(undefined) },
    ...{ z: undo, "ctrl+z": undo, y: redo, "ctrl+y": redo },
  });

  const clear = () => {
    change(sketch.toText(sketch.emptyRoom(9, 8)));
    setTitle("");
    setAuthor(undefined);
  };
  const side = (label: string, value: number, resize: (side: number) => View) => (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        min={sketch.LEAST_SIDE}
        max={sketch.MOST_SIDE}
        key={label}
        value={value}
        onChange={(event) => change(sketch.toText(resize(event.currentTarget.valueAsNumber)))}
      />
    </label>
  );
  const { analysis, isLevel } = verdict;

  return (
    <main class="bench scrolling">
      <div class="heading">
        <h1 class="unseen">Edit a level</h1>
        <input
          class="title"
          aria-label="Title"
          placeholder="Untitled level"
          value={title}
          onInput={(event) => setTitle(event.currentTarget.value)}
        />
        <Button look="bare" label="Undo" icon="undo" shortcut="Z" onClick={undo} />
        <Button look="bare" label="Redo" icon="redo" shortcut="Y" onClick={redo} />
      </div>
      <section class="stage">
        <Board
          view={view}
          label="The board being drawn. The field below holds it as text."
          marks={[...verdict.marks, ...marks("cursor", cursor && [cursor])]}
          leastTile={1}
          onTouch={draw}
        />
        <div class="palette" role="group" aria-label="Draw">
          {TOOLS.map(([name, label, tile], index) => (
            <button
              type="button"
              aria-pressed={name === tool}
              aria-keyshortcuts={`${index + 1}`}
              onClick={() => setTool(name)}
            >
              <img src={tileUrl(tile)} alt="" />
              {label}
            </button>
          ))}
        </div>
      </section>
      <aside>
        <Status tone={verdict.tone} text={verdict.text} />
        <Figures
          figures={{
            "Fewest moves": bounds(analysis?.moves_between),
            "Fewest pushes": bounds(analysis?.pushes_between),
            Difficulty:
              analysis?.difficulty == null
                ? null
                : `${analysis.difficulty_estimated ? "≈" : ""}${analysis.difficulty}`,
          }}
        />
        <div class="row">
          <Button
            label="Play it"
            icon="play"
            look="primary"
            disabled={!isLevel}
            onClick={() => go({ screen: "play", level })}
          />
          <Button
            label="Copy link"
            icon="link"
            onClick={() => copyLink({ screen: isLevel ? "play" : "edit", level })}
          />
        </div>
        <div class="row">
          {side("Width", view.width, (width) => sketch.resized(view, width, view.height))}
          {side("Height", view.height, (height) => sketch.resized(view, view.width, height))}
        </div>
        <label class="field">
          <span>As text</span>
          <textarea
            rows={Math.min(view.height, 12) + 1}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            value={text}
            onInput={(event) => change(event.currentTarget.value)}
          />
        </label>
        <div class="row">
          <Button label="Copy text" icon="copy" onClick={() => copy("the board", board)} />
          <Button label="Empty room" icon="restart" onClick={clear} />
        </div>
        <p class="help">
          Draw over a thing to take it away. By keyboard, the arrows move a cursor, and <kbd>1</kbd>{" "}
          to <kbd>5</kbd> draw.
        </p>
      </aside>
    </main>
  );
}

/** A length if it is proved, or else the shortest that was found. */
function bounds(between?: [number, number] | null): string | number | null {
  return between ? (between[0] === between[1] ? between[0] : `≤${between[1]}`) : null;
}

/** The squares from one to another, so that a quick stroke leaves no gaps. */
function line([row, column]: Square, to: Square): Square[] {
  const [down, across] = [to[0] - row, to[1] - column];
  const steps = Math.max(Math.abs(down), Math.abs(across), 1);
  return Array.from({ length: steps }, (_, index) => [
    row + Math.round((down * (index + 1)) / steps),
    column + Math.round((across * (index + 1)) / steps),
  ]);
}
