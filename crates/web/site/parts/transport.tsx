/** The controls of anything that is watched a move at a time. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { t } from "../language/text.js";
import { Button, useKeys } from "./controls.js";

const SPEEDS = [0.5, 1, 2, 4, 16];

interface Props {
  at: number;
  total: number;
  /** Moves a second at the normal speed. */
  pace: number;
  /** Playing starts by itself whenever this changes to something. */
  autoplay?: unknown;
  onSeek: (at: number) => void;
}

export function Transport({ at, total, pace, autoplay, onSeek }: Props) {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const latest = useRef(at);
  latest.current = at;

  useLayoutEffect(() => {
    setPlaying(!!autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches);
  }, [autoplay]);

  // At once, or else the timer could make one more move after a seek.
  useLayoutEffect(() => {
    if (!playing) return;
    const interval = 1000 / (pace * speed);
    const stride = Math.ceil(16 / interval);
    const timer = setInterval(() => {
      const next = Math.min(latest.current + stride, total);
      onSeek(next);
      if (next === total) setPlaying(false);
    }, interval * stride);
    return () => clearInterval(timer);
  }, [playing, pace, speed, total]);

  const seek = (to: number) => {
    setPlaying(false);
    onSeek(Math.min(Math.max(to, 0), total));
  };
  const toggle = () => {
    if (!playing && at === total) onSeek(0);
    setPlaying(!playing);
  };
  const [back, forward] = [() => seek(at - 1), () => seek(at + 1)];
  const [home, end] = [() => seek(0), () => seek(total)];
  useKeys({ arrowleft: back, arrowright: forward, home, end, " ": toggle });

  return (
    <div class="transport">
      <input
        type="range"
        aria-label={t("Move")}
        max={total}
        value={at}
        style={{ "--done": `${(100 * at) / (total || 1)}%` }}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div class="buttons">
        <Button look="bare" label={t("To the start")} icon="first" shortcut="Home" onClick={home} />
        <Button look="bare" label={t("Back")} icon="previous" shortcut="ArrowLeft" onClick={back} />
        <Button
          look="bare"
          label={playing ? t("Pause") : t("Watch")}
          icon={playing ? "pause" : "play"}
          shortcut="Space"
          onClick={toggle}
        />
        <Button
          look="bare"
          label={t("Forward")}
          icon="next"
          shortcut="ArrowRight"
          onClick={forward}
        />
        <Button look="bare" label={t("To the end")} icon="last" shortcut="End" onClick={end} />
      </div>
      <span class="place">
        {at} / {total}
      </span>
      <select
        aria-label={t("Speed")}
        value={speed}
        onChange={(event) => setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((factor) => (
          <option value={factor}>{factor}×</option>
        ))}
      </select>
    </div>
  );
}
