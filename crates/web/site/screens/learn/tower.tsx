import { useLayoutEffect, useRef } from "preact/hooks";

export const DISCS = [2, 3, 4, 5, 6, 7, 8].map((discs) => [discs, `${discs} discs`] as const);

const LIFT_MS = 420;
/** The height in the picture at which a disc clears the pegs. */
const CLEAR = 24;

/**
 * Shows one of the `picture` crate's drawings, and lifts across the disc that has just moved. The
 * disc `held` hangs over its peg.
 */
export function Tower({ svg, held }: { svg?: string; held?: number | null }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!svg) return;
    const discs = () => [...holder.current!.querySelectorAll<SVGUseElement>("#pieces use")];
    const places = () => discs().map(({ x, y }) => [x.baseVal.value, y.baseVal.value] as const);
    const before = places();
    const wasHeld = discs().some(({ style }) => style.translate);
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    drawing.setAttribute("aria-label", "The pegs and discs");
    holder.current!.replaceChildren(drawing);

    const after = places();
    const moved = after.flatMap(([x], disc) => (x === before[disc]?.[0] ? [] : [disc]));
    const [disc] = moved;
    if (disc === undefined || moved.length > 1 || before.length !== after.length) return;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [[fromX, fromY], [toX, toY]] = [before[disc]!, after[disc]!];
    const path = [`${fromX - toX}px ${fromY - toY}px`, `${fromX - toX}px ${CLEAR - toY}px`];
    const translate = [...path.slice(wasHeld ? 1 : 0), `0 ${CLEAR - toY}px`, "0 0"];
    discs()[disc]!.animate({ translate }, { duration: LIFT_MS, easing: "ease-in-out" });
  }, [svg]);
  useLayoutEffect(() => {
    holder.current!.querySelectorAll<SVGUseElement>("#pieces use").forEach((disc, index) => {
      disc.style.translate = index + 1 === held ? `0 ${CLEAR - disc.y.baseVal.value}px` : "";
    });
  }, [svg, held]);
  return <div ref={holder} class="drawing" />;
}
