/** Line icons on a grid of 24. They always stand beside words, or under a label. */

const PATHS = {
  play: "M7 4.5v15l12-7.5Z",
  pause: "M8 5v14M16 5v14",
  levels: "M4 4h6v6H4ZM14 4h6v6h-6ZM4 14h6v6H4ZM14 14h6v6h-6Z",
  solve: "M13 3 5 14h6l-1 7 9-11h-6Z",
  edit: "M4 20l1-5L16 4l4 4L9 19ZM13.5 6.5l4 4",
  learn: "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2v14",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h2",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  earlier: "M12 3a9 9 0 1 0 .01 0ZM12 7v5l3.5 2",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6Z",
  rewind: "M11 6 4 12l7 6ZM20 6l-7 6 7 6Z",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M6 5v14M18 5l-7 7 7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  copy: "M9 9h11v11H9ZM5 15H4V4h11v1",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  open: "M12 16V5M7 9l5-5 5 5M5 20h14",
  tick: "M5 12.5l5 5L19 7",
  cross: "M6 6l12 12M18 6 6 18",
  warning: "M12 4 2.5 20h19ZM12 10v4M12 17v.1",
  info: "M12 3a9 9 0 1 0 .01 0ZM12 11v5M12 8v.1",
  busy: "M12 3a9 9 0 1 1-9 9",
  zoom: "M10.5 4a6.5 6.5 0 1 0 .01 0ZM15.5 15.5 20 20M8 10.5h5M10.5 8v5",
  shrink: "M10.5 4a6.5 6.5 0 1 0 .01 0ZM15.5 15.5 20 20M8 10.5h5",
  spark: "M12 3l2 7 7 2-7 2-2 7-2-7-7-2 7-2Z",
  language: "M12 3a9 9 0 1 0 .01 0ZM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  more: "M5 11a1 1 0 1 0 .01 0ZM12 11a1 1 0 1 0 .01 0ZM19 11a1 1 0 1 0 .01 0Z",
  reverse: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  pull: "M3 8h8v8H3ZM11 12h10M17 8l4 4-4 4",
  jump: "M4 19c0-16 14-16 14 0M14 15l4 4 4-4",
  snapshot: "M6 3h12v18l-6-5-6 5Z",
  area: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  view: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0ZM12 9.5a2.5 2.5 0 1 0 .01 0Z",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  turn: "M20 4v5h-5M19.5 9a8 8 0 1 0 .5 4",
  mirror: "M12 3v18M8 7v10H2ZM16 7v10h6Z",
  upright: "M4 4h16v16H4ZM12 16V8M9 11l3-3 3 3",
  grid: "M9 3v18M16 3v18M3 9h18M3 16h18",
  shorten: "M3 12h7M7 8l4 4-4 4M21 12h-7M17 8l-4 4 4 4",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon ${name === "busy" ? "spinning" : ""}`} viewBox="0 0 24 24" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
