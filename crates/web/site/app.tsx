/** The frame round every screen. */

import { useLayoutEffect, useMemo } from "preact/hooks";

import { level_fault } from "../generated/rules.js";
import { t, translated } from "./language/text.js";
import { Button, Status } from "./parts/controls.js";
import { Icon } from "./parts/icon.js";
import { LanguageChoice } from "./parts/language.js";
import { Edit } from "./screens/edit/edit.js";
import { Learn } from "./screens/learn/learn.js";
import { Levels } from "./screens/levels/levels.js";
import { Picture } from "./screens/picture/picture.js";
import { Play } from "./screens/play/play.js";
import { Solve } from "./screens/solve/solve.js";
import { isRestored } from "./state/collections.js";
import { lastDrawing, lastLevel, nameOf, rememberLevel } from "./state/library.js";
import { dismiss, dismissAllBut, notices } from "./state/notices.js";
import { amend, href, type Route, route, SCREENS } from "./state/route.js";

const names = () => ({
  play: t("Play"),
  levels: t("Levels"),
  solve: t("Solve"),
  edit: t("Edit"),
  learn: t("Learn"),
  picture: t("From a picture"),
});

export function App() {
  const current = route.value;
  return (
    <>
      <header>
        <a class="brand" href="#play">
          <img src="icon.svg" alt="" /> pushpeg
        </a>
        <nav aria-label={t("Screens")}>
          {SCREENS.map((screen) => (
            <a href={href({ screen })} aria-current={screen === current.screen && "page"}>
              <Icon name={screen} /> {names()[screen]}
            </a>
          ))}
        </nav>
        <LanguageChoice />
      </header>
      <Screen current={current} />
      <Notices />
    </>
  );
}

/** An address without a level means the level that this tab last showed. */
function Screen({ current }: { current: Route }) {
  const { screen, moves, part, at } = current;
  const last = screen === "edit" ? lastDrawing : lastLevel;
  const level = useMemo(() => current.level ?? last(), [current]);
  const fault = useMemo(() => level_fault(level.board), [level]);
  const hasBoard = screen !== "levels" && screen !== "learn" && screen !== "picture";
  const key = href({ screen, level, moves });

  const title = hasBoard && level.title ? nameOf(level) : names()[screen];
  useLayoutEffect(() => void (document.title = `${title} · pushpeg`), [title]);
  useLayoutEffect(() => {
    dismissAllBut(screen);
    // Levels keeps its own place, and Edit its own level and address.
    if (screen !== "levels") scrollTo(0, 0);
    if (fault || (screen !== "play" && screen !== "solve")) return;
    rememberLevel(level);
    // So that the Back button returns to this level, whichever is shown later.
    if (!current.level) amend({ screen, level });
  }, [current]);

  if (screen === "edit") return <Edit key={key} level={level} />;
  if (screen === "picture") return <Picture />;
  // These two start from what the collections hold.
  if ((screen === "levels" || screen === "solve") && !isRestored.value) return null;
  if (screen === "levels") return <Levels level={level} part={part} at={at} />;
  if (fault) {
    const { message } = JSON.parse(fault) as { message: string };
    return (
      <main class="lesson">
        <h1>{t("This board is not a level")}</h1>
        <Status
          tone="bad"
          text={t("It cannot be played: {cause}.", { cause: translated(message) })}
        >
          <a class="button primary" href={href({ screen: "edit", level })}>
            {t("Mend it")}
          </a>
        </Status>
      </main>
    );
  }
  if (screen === "learn") return <Learn level={level} part={part} />;
  if (screen === "solve") return <Solve key={key} level={level} moves={moves} part={part} />;
  return <Play key={key} level={level} moves={moves} part={part} />;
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
          <Button look="bare" label={t("Dismiss")} icon="cross" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
