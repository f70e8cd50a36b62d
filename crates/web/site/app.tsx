/** The frame round every screen. */

import { useEffect, useMemo } from "preact/hooks";

import { level_fault } from "../generated/rules.js";
import { Button, Status } from "./parts/controls.js";
import { Icon } from "./parts/icon.js";
import { Edit } from "./screens/edit/edit.js";
import { Learn } from "./screens/learn/learn.js";
import { Levels } from "./screens/levels/levels.js";
import { Play } from "./screens/play/play.js";
import { Solve } from "./screens/solve.js";
import { lastLevel, rememberLevel } from "./state/library.js";
import { dismiss, notices } from "./state/notices.js";
import { amend, href, type Route, route, SCREENS } from "./state/route.js";

const NAMES = { play: "Play", levels: "Levels", solve: "Solve", edit: "Edit", learn: "Learn" };

export function App() {
  const current = route.value;
  return (
    <>
      <header>
        <a class="brand" href="#play">
          <img src="icon.svg" alt="" /> pushpeg
        </a>
        <nav aria-label="Screens">
          {SCREENS.map((screen) => (
            <a href={href({ screen })} aria-current={screen === current.screen && "page"}>
              <Icon name={screen} /> {NAMES[screen]}
            </a>
          ))}
        </nav>
      </header>
      <Screen {...current} />
      <Notices />
    </>
  );
}

/** An address without a level means the level last shown. */
function Screen(current: Route) {
  const { screen, moves, part } = current;
  const level = useMemo(() => current.level ?? lastLevel(), [current.level, screen]);
  const fault = useMemo(() => level_fault(level.board), [level]);
  const hasBoard = screen !== "levels" && screen !== "learn";
  const key = href({ screen, level, moves });

  useEffect(() => {
    document.title = `${(hasBoard && level.title) || NAMES[screen]} · pushpeg`;
    if (!fault) rememberLevel(level);
    // So that the Back button returns to this level, whichever is shown later.
    if (hasBoard && !current.level && route.peek().screen === screen) amend({ screen, level });
  }, [key, current.level]);
  useEffect(() => scrollTo(0, 0), [current]);

  if (screen === "edit") return <Edit key={key} level={level} />;
  if (screen === "levels") return <Levels level={level} part={part} />;
  if (fault) {
    const { message } = JSON.parse(fault) as { message: string };
    return (
      <main class="lesson">
        <h1>This board is not a level</h1>
        <Status tone="bad" text={`It cannot be played: ${message}.`}>
          <a class="button primary" href={href({ screen: "edit", level })}>
            Mend it
          </a>
        </Status>
      </main>
    );
  }
  if (screen === "learn") return <Learn level={level} part={part} />;
  const Shown = screen === "solve" ? Solve : Play;
  return <Shown key={key} level={level} moves={moves} />;
}

function Notices() {
  return (
    <div class="notices" role="alert">
      {notices.value.map((notice) => (
        <div class={`notice ${notice.warning ? "warning" : ""}`} key={notice.text}>
          <Icon name={notice.warning ? "warning" : "info"} />
          <p>{notice.text}</p>
          {notice.action && (
            <Button
              label={notice.action.label}
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            />
          )}
          <Button look="bare" label="Dismiss" icon="cross" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
