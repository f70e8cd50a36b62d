import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Point } from "../../board/camera.js";
import { sentences, t } from "../../language/text.js";

export const DISCS = [2, 3, 4, 5, 6, 7, 8];
export const PEGS = ["A", "B", "C"];

/** The time of each leg of a disc's way: up, across or down. */
const LEG_MS = 140;
/** The height in the picture at which a disc clears the pegs. */
const CLEAR = 24;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The sizes of tower, as the options of a choice. */
export function towerSizes(): [number, string][] {
  return DISCS.map((count) => [count, t("{count} discs", { count })]);
}

/** What is on each peg after legal moves, which have two letters each, in words. */
export function describePegs(discs: number, moves: string): string[] {
  const tower = Array.from({ length: discs }, (_, height) => discs - height);
  const piles = [tower, [], []];
  const pile = (at: number) => piles[PEGS.indexOf(moves[at]!)]!;
  for (let at = 0; at < moves.length; at += 2) pile(at + 1).push(pile(at).pop()!);
  return piles.map((pile, peg) => {
    return t(
      "Peg {peg} {count, plural, =0 {is empty} one {has disc {discs}} other {has discs {discs}}}.",
      { peg: PEGS[peg]!, count: pile.length, discs: pile.join(", ") },
    );
  });
}

interface Props {
  /** One of the `picture` crate's drawings. */
  svg: string;
  /** The same in words: see {@link describePegs}. */
  pegs: string[];
  /** This disc hangs over its peg, or else is dragged to a place in the window. */
  held?: number | null;
  draggedTo?: Point;
  /** What lies over the drawing. */
  children?: ComponentChildren;
}

/** Shows the pegs as large as there is room for, and lifts across the disc that has just moved. */
export function Tower({ svg, pegs, held, draggedTo, children }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const shown = useRef({ places: [] as Point[], isDragged: false });
  useLayoutEffect(() => {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    holder.current!.replaceChildren(drawing);
  }, [svg]);

  useLayoutEffect(() => {
    const discs = [...holder.current!.querySelectorAll<SVGUseElement>("#pieces use")];
    const { places: before, isDragged: wasDragged } = shown.current;
    const after = discs.map((disc, index) => {
      if (index + 1 !== held) return restOf(disc);
      return draggedTo ? under(draggedTo, disc) : { x: restOf(disc).x, y: CLEAR };
    });
    shown.current = { places: after, isDragged: !!draggedTo };
    discs.forEach((disc, index) => (disc.style.translate = shift(disc, after[index]!)));
    if (draggedTo || calm.matches || before.length !== after.length) return;

    const moved = [...after.keys()].filter((index) => !isSame(before[index]!, after[index]!));
    if (moved.length !== 1) return;
    const [disc, from, to] = [discs[moved[0]!]!, before[moved[0]!]!, after[moved[0]!]!];
    const isDropped = from.x === to.x || wasDragged;
    const over = isDropped ? [] : [from, to].map(({ x }) => ({ x, y: CLEAR }));
    const way = [from, ...over.filter((place) => !isSame(place, from)), to];
    const timing = { duration: LEG_MS * (way.length - 1), easing: "ease-in-out" };
    disc.animate({ translate: way.map((place) => shift(disc, place)) }, timing);
  }, [svg, held, draggedTo]);

  const [, width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg) ?? [];
  const words = sentences(t("From the bottom up."), ...pegs);
  return (
    <div class="drawing">
      <div class="pegs" style={{ "--ratio": Number(width) / Number(height) }}>
        <div ref={holder} role="img" aria-label={words} />
        {children}
      </div>
      <p class="unseen" aria-live="polite" aria-atomic>
        {sentences(...pegs)}
      </p>
    </div>
  );
}

/** Where the picture has a disc. */
function restOf({ x, y }: SVGUseElement): Point {
  return { x: x.baseVal.value, y: y.baseVal.value };
}

/** The place in the picture that puts the middle of a disc under a point of the window. */
function under({ x, y }: Point, disc: SVGUseElement): Point {
  const point = new DOMPoint(x, y).matrixTransform(disc.ownerSVGElement!.getScreenCTM()!.inverse());
  const { width, height } = disc.getBBox();
  return { x: point.x - width / 2, y: point.y - height / 2 };
}

function shift(disc: SVGUseElement, to: Point): string {
  const rest = restOf(disc);
  return `${to.x - rest.x}px ${to.y - rest.y}px`;
}

function isSame(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}
