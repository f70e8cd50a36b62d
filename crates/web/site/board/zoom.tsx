/** The buttons, keys and wheel that move a board's camera. */

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { t } from "../language/text.js";
import { Button, useKeys } from "../parts/controls.js";
import type { Camera } from "./camera.js";
import type { Frame } from "./paint.js";
import { placeOf } from "./pointers.js";

/** Tiles smaller than this, in CSS pixels, are hard to hit with a finger. */
const SMALL_TILE = 26;
const ZOOM_STEP = 1.6;
/** How far a key pans, and how far the wheel turns to double the size, in CSS pixels. */
const PAN_STEP = 96;
const WHEEL_DOUBLING = 160;
/** The pixels in each unit that a wheel may count in: pixels, lines and pages. */
const WHEEL_UNITS = [1, 32, 400];

interface Props {
  camera: Camera;
  canvas: RefObject<HTMLCanvasElement>;
  /** Only so that this is drawn again: the camera changes in place, which Preact cannot see. */
  frame: Frame;
  onMoved: () => void;
}

export function Zoom({ camera, canvas, onMoved }: Props) {
  const zoom = (factor: number) => () => {
    camera.zoom(factor);
    onMoved();
  };
  const pan = (across: number, down: number) => () => {
    camera.pan({ x: across * PAN_STEP, y: down * PAN_STEP });
    onMoved();
  };
  const [zoomIn, zoomOut] = [zoom(ZOOM_STEP), zoom(1 / ZOOM_STEP)];
  useKeys({
    ...{ "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: zoom(0) },
    ...{ "shift+arrowleft": pan(-1, 0), "shift+arrowright": pan(1, 0) },
    ...{ "shift+arrowup": pan(0, -1), "shift+arrowdown": pan(0, 1) },
  });

  useLayoutEffect(() => {
    const element = canvas.current!;
    const turn = (event: WheelEvent) => {
      // A pinch on a trackpad arrives as the wheel with Ctrl.
      const isPinch = event.ctrlKey || event.metaKey;
      if (!isPinch && !camera.isCropped) return;
      event.preventDefault();
      const unit = WHEEL_UNITS[event.deltaMode] ?? 1;
      const [x, y, place] = [event.deltaX * unit, event.deltaY * unit, placeOf(event)];
      if (isPinch) camera.move(place, place, 2 ** (-y / WHEEL_DOUBLING));
      else camera.pan(event.shiftKey && !x ? { x: y, y: 0 } : { x, y });
      onMoved();
    };
    element.addEventListener("wheel", turn, { passive: false });
    return () => element.removeEventListener("wheel", turn);
  }, []);

  if (camera.fitting >= SMALL_TILE && !camera.isCropped) return null;
  return (
    <div class="zoom">
      <Button
        look="bare"
        icon="shrink"
        label={t("Zoom out")}
        shortcut="-"
        disabled={!camera.isCropped}
        onClick={zoomOut}
      />
      <Button
        look="bare"
        icon="zoom"
        label={t("Zoom in")}
        shortcut="+"
        disabled={!camera.canZoomIn}
        onClick={zoomIn}
      />
    </div>
  );
}
