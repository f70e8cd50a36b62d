import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Direction, Square } from "../../../package/index.js";
import { Board, type Touch } from "../../board/board.js";
import { type Tile, tileUrl } from "../../board/paint.js";
import { marks, STEPS, type View } from "../../board/view.js";
import { rich, t } from "../../language/text.js";
import { Button, Figures, Status, useKeys } from "../../parts/controls.js";
import { MINE } from "../../state/designs.js";
import { nameOf, rememberDrawing } from "../../state/library.js";
import { notify } from "../../state/notices.js";
import { amend, go, href, type Level } from "../../state/route.js";
import { copy, copyLink } from "../../state/share.js";
import { Drawing } from "./drawing.js";
import * as sketch from "./sketch.js";
import { useVerdict } from "./verdict.js";

const tools = (): [sketch.Tool, string, Tile][] => [
  ["wall", t("Wall"), "wall"],
  ["floor", t("Floor"), "floor"],
  ["box", t("Box"), "box"],
  ["goal", t("Goal"), "goal"],
  ["worker", t("Worker"), "worker-down"],
];
/** Browsers refuse to change the address many times a second. */
const AMEND_MS = 400;

export function Edit({ level: given }: { level: Level }) {
  const drawing = useMemo(() => Drawing.of(given), []);
  const { board: text, title, author } = drawing.design;
  const { level } = drawing;
  const [tool, setTool] = useState<sketch.Tool>("wall");
  const [cursor, setCursor] = useState<Square>();
  const stroke = useRef<{ erasing: boolean; last: Square }>();
  const view = useMemo(() => sketch.fromText(text), [text]);
  const verdict = useVerdict(text);

  useLayoutEffect(() => {
    // A level that is not changed yet keeps its place in its collection.
    const shown = level.id ? level : { ...level, from: given.from };
    rememberDrawing(shown);
    const timer = setTimeout(() => {
      if (location.hash.startsWith("#edit")) amend({ screen: "edit", level: shown });
    }, AMEND_MS);
    return () => clearTimeout(timer);
  }, [text, title, author, level.id]);
  // A reload finds a stored design by its id, so that must not wait.
  useLayoutEffect(() => {
    if (level.id) amend({ screen: "edit", level });
  }, [level.id]);

  /** Changes the picture, which rewrites the text. */
  const redraw = (next: (view: View) => View, gesture?: unknown) => {
    const { board } = drawing.design;
    if (!sketch.isDrawable(board)) {
      return notify({ text: t("Mend the text first: the picture cannot show all of it.") });
    }
    const before = sketch.fromText(board);
    const after = sketch.toText(next(before));
    if (after !== sketch.toText(before)) drawing.change({ board: after }, gesture);
  };
  const [undo, redo] = [() => drawing.undo(), () => drawing.redo()];

  const draw = ({ phase, square }: Touch) => {
    if (phase === "down") {
      stroke.current = { erasing: sketch.erases(view, tool, square), last: square };
      setCursor(undefined);
    }
    const current = stroke.current;
    if (!current || phase === "cancel") return;
    const paint = (view: View, passed: Square) =>
      sketch.painted(view, tool, passed, current.erasing);
    redraw((view) => line(current.last, square).reduce(paint, view), current);
    current.last = square;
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
    redraw((view) => sketch.painted(view, chosen, cursor, sketch.erases(view, chosen, cursor)));
  };
  useKeys({
    ...{ arrowleft: moveCursor("l"), arrowup: moveCursor("u") },
    ...{ arrowright: moveCursor("r"), arrowdown: moveCursor("d") },
    ...Object.fromEntries(tools().map(([name], index) => [index + 1, stamp(name)])),
    ...{ " ": stamp(tool), escape: () => setCursor(undefined) },
    ...{ z: undo, "ctrl+z": undo, y: redo, "ctrl+y": redo, "ctrl+shift+z": redo },
  });

  const { figures, isLevel } = verdict;

  return (
    <main class="bench scrolling">
      <div class="heading">
        <h1 class="unseen">{t("Edit a level")}</h1>
        <input
          class="title"
          aria-label={t("Title")}
          placeholder={t("Untitled level")}
          value={title && nameOf(drawing.design)}
          onInput={(event) => drawing.change({ title: event.currentTarget.value }, "title")}
        />
        <Button
          look="bare"
          label={t("Undo")}
          icon="undo"
          shortcut="Z"
          disabled={!drawing.canUndo}
          onClick={undo}
        />
        <Button
          look="bare"
          label={t("Redo")}
          icon="redo"
          shortcut="Y"
          disabled={!drawing.canRedo}
          onClick={redo}
        />
      </div>
      <section class="stage">
        <Board
          view={view}
          label={t("The board being drawn. The field below holds it as text.")}
          marks={[...verdict.marks, ...marks("cursor", cursor && [cursor])]}
          leastTile={1}
          onTouch={draw}
        />
        <div class="palette" role="group" aria-label={t("Draw")}>
          {tools().map(([name, label, tile], index) => (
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
            [t("Fewest moves")]: figures?.moves ?? null,
            [t("Fewest pushes")]: figures?.pushes ?? null,
            [t("Difficulty")]: figures?.difficulty ?? null,
          }}
        />
        <div class="row">
          <Button
            label={t("Play it")}
            icon="play"
            look="primary"
            disabled={!isLevel}
            onClick={() => go({ screen: "play", level })}
          />
          <Button
            label={t("Copy link")}
            icon="link"
            onClick={() => copyLink({ screen: isLevel ? "play" : "edit", level })}
          />
        </div>
        <div class="row">
          <label class="field author">
            <span>{t("Author")}</span>
            <input
              value={author}
              onInput={(event) => drawing.change({ author: event.currentTarget.value }, "author")}
            />
          </label>
          <Side
            label={t("Width")}
            value={view.width}
            onChange={(width) => redraw((view) => sketch.resized(view, width, view.height))}
          />
          <Side
            label={t("Height")}
            value={view.height}
            onChange={(height) => redraw((view) => sketch.resized(view, view.width, height))}
          />
        </div>
        <label class="field">
          <span>{t("As text")}</span>
          <textarea
            rows={Math.min(view.height, 12) + 1}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            value={text}
            onInput={(event) => drawing.change({ board: event.currentTarget.value })}
          />
        </label>
        <div class="row">
          <Button
            label={t("Copy text")}
            icon="copy"
            onClick={() => copy(t("the board"), level.board)}
          />
          <Button
            label={t("Empty room")}
            icon="restart"
            onClick={() => drawing.startNew(sketch.EMPTY_ROOM)}
          />
        </div>
        <p class="help">
          {rich(
            "Your drawing is kept in <link>My levels</link>. Draw over a thing to take it away. By keyboard, the arrows move a cursor, and <key>1</key> to <key>5</key> draw.",
            {
              link: (words) => <a href={href({ screen: "levels", part: MINE })}>{words}</a>,
              key: (name) => <kbd>{name}</kbd>,
            },
          )}
        </p>
      </aside>
    </main>
  );
}

/** A field for the width or the height. What is typed counts once it is finished. */
function Side({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange: (side: number) => void;
}) {
  const [typed, setTyped] = useState<string>();
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        min={sketch.LEAST_SIDE}
        max={sketch.MOST_SIDE}
        value={typed ?? value}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
        onChange={({ currentTarget: { valueAsNumber } }) => {
          setTyped(undefined);
          if (valueAsNumber) onChange(Math.round(valueAsNumber));
        }}
      />
    </label>
  );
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
