/** The buttons over the pegs, which are pressed, or dragged from one to another. */

import { useRef, useState } from "preact/hooks";

import type { Point } from "../../board/camera.js";
import { distance } from "../../board/pointers.js";
import { PEGS } from "./tower.js";

/** A press that moves this many CSS pixels is a drag. */
const DRAG = 10;

interface Actions {
  onPress: (peg: string) => void;
  onTake: (peg: string) => void;
  /** Gets no peg if the drag ends beside them all. The disc stays where it was let go until this settles. */
  onDrop: (peg?: string) => Promise<void>;
}

/** Gives the handlers of each peg's button, and the place in the window that a drag has reached. */
export function useDrag({ onPress, onTake, onDrop }: Actions) {
  const [draggedTo, setDraggedTo] = useState<Point>();
  const press = useRef<{ start?: Point; isDrag: boolean }>({ isDrag: false });

  const end = (event: PointerEvent) => {
    if (!event.isPrimary || !press.current.start) return;
    press.current.start = undefined;
    if (!press.current.isDrag) return;
    const peg = event.type === "pointerup" ? pegAt(event) : undefined;
    void onDrop(peg).then(() => setDraggedTo(undefined));
  };
  const handlers = (peg: string) => ({
    onPointerDown(event: PointerEvent) {
      if (!event.isPrimary || event.button > 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      press.current = { start: event, isDrag: false };
    },
    onPointerMove(event: PointerEvent) {
      const { start, isDrag } = press.current;
      if (!event.isPrimary || !start || (!isDrag && distance(start, event) < DRAG)) return;
      if (!isDrag) onTake(peg);
      press.current.isDrag = true;
      setDraggedTo({ x: event.x, y: event.y });
    },
    onPointerUp: end,
    onPointerCancel: end,
    onClick({ detail }: MouseEvent) {
      // A drag may end in a click of its own. A key's click counts no presses.
      if (!press.current.isDrag || detail === 0) onPress(peg);
      press.current.isDrag = false;
    },
  });
  return { draggedTo, handlers };
}

/** The peg above or below a pointer, if there is one. */
function pegAt({ currentTarget, x }: PointerEvent): string | undefined {
  const buttons = (currentTarget as Element).parentElement!.querySelectorAll("button");
  const boxes = [...buttons].map((button) => button.getBoundingClientRect());
  return PEGS[boxes.findIndex(({ left, right }) => left <= x && x <= right)];
}
