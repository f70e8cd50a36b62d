/** What Play and Solve both keep behind More. */

import { mirrored, turned, UPRIGHT } from "../board/lens.js";
import { t } from "../language/text.js";
import { coordinates, moreTools, orient, orientationOf } from "../state/settings.js";
import { Button, useKeys } from "./controls.js";

export function MoreButton({ look }: { look?: "bare" }) {
  const toggle = () => {
    moreTools.toggle();
    requestAnimationFrame(() =>
      document.querySelector(".more")?.scrollIntoView({ block: "nearest" }),
    );
  };
  useKeys({ m: toggle });
  return (
    <Button
      label={t("More")}
      icon="more"
      look={look}
      shortcut="M"
      expanded={moreTools.isOn}
      onClick={toggle}
    />
  );
}

/** What a `Board` needs to be shown as the player has chosen. */
export function viewSettings(board: string) {
  return { orientation: orientationOf(board), coordinates: coordinates.isOn };
}

/** The keys of {@link ViewTools}. They do nothing until More is open, so a slip turns no board. */
export function useViewKeys(board: string): void {
  const keys = {
    t: () => orient(board, turned),
    f: () => orient(board, mirrored),
    c: coordinates.toggle,
  };
  useKeys(moreTools.isOn ? keys : {});
}

export function ViewTools({ board }: { board: string }) {
  const { mirror, turns } = orientationOf(board);
  return (
    <div class="tools" role="group" aria-label={t("View")}>
      <Button label={t("Turn")} icon="turn" shortcut="T" onClick={() => orient(board, turned)} />
      <Button
        label={t("Mirror")}
        icon="mirror"
        shortcut="F"
        onClick={() => orient(board, mirrored)}
      />
      <Button
        label={t("Upright")}
        icon="upright"
        disabled={!mirror && turns === 0}
        onClick={() => orient(board, () => UPRIGHT)}
      />
      <Button
        label={t("Coordinates")}
        icon="grid"
        shortcut="C"
        pressed={coordinates.isOn}
        onClick={coordinates.toggle}
      />
    </div>
  );
}
