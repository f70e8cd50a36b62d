/** A reading, drawn over its picture. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { SquareName } from "../../../package/index.js";
import { type Tile, tileUrl } from "../../board/paint.js";
import { t } from "../../language/text.js";
import type { Found } from "../../state/screenshot.js";

/** Each name in words, and the tiles that show it, the lowest first. */
export const meanings = (): Record<SquareName, [string, ...Tile[]]> => ({
  wall: [t("Wall"), "wall"],
  floor: [t("Floor"), "floor"],
  box: [t("Box"), "floor", "box"],
  goal: [t("Goal"), "floor", "goal"],
  "box-on-goal": [t("Box on a goal"), "floor", "box-on-goal"],
  worker: [t("Worker"), "floor", "worker-down"],
  "worker-on-goal": [t("Worker on a goal"), "floor", "worker-down", "goal"],
  outside: [t("Outside")],
});

export function Badge({ tiles }: { tiles: Tile[] }) {
  const urls = useMemo(() => tiles.map(tileUrl), [tiles.join()]);
  return (
    <span class="badge">
      {urls.map((url) => (
        <img src={url} alt="" />
      ))}
    </span>
  );
}

interface Props {
  found: Found;
  chosen: number | undefined;
  onChoose: (square: number) => void;
}

export function Overlay({ found: { image, reading }, chosen, onChoose }: Props) {
  const { columns, squares, groups } = reading;
  const [canvas, grid] = [useRef<HTMLCanvasElement>(null), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => canvas.current!.getContext("2d")!.drawImage(image, 0, 0), [image]);

  const move = (event: KeyboardEvent, square: number) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const step = (steps as Partial<Record<string, number>>)[event.key];
    const next = step && grid.current!.querySelectorAll("button")[square + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
    onChoose(square + step);
  };

  const [names, doubtful] = [meanings(), new Set(reading.doubtful)];
  const squareAt = (name: SquareName, square: number) => {
    const [words, ...tiles] = names[name];
    const place = { row: Math.floor(square / columns) + 1, column: (square % columns) + 1 };
    const isAlike = chosen !== undefined && groups[square] === groups[chosen];
    return (
      <button
        type="button"
        data-name={name}
        class={`${doubtful.has(square) ? "doubtful" : ""} ${isAlike ? "alike" : ""}`}
        aria-label={t("Row {row}, column {column}: {name}", { ...place, name: words })}
        aria-pressed={square === chosen}
        tabIndex={square === (chosen ?? 0) ? 0 : -1}
        onClick={() => onChoose(square)}
        onKeyDown={(event) => move(event, square)}
      >
        {name !== "floor" && name !== "outside" && <Badge tiles={tiles} />}
      </button>
    );
  };
  return (
    <div class="overlay-frame">
      <div
        ref={grid}
        class="overlay"
        role="group"
        aria-label={t("The reading, over the picture")}
        style={{ "--columns": columns, "--shape": image.width / image.height }}
      >
        <canvas ref={canvas} width={image.width} height={image.height} />
        {squares.map(squareAt)}
      </div>
    </div>
  );
}
