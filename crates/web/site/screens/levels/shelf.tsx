/** One collection's levels, a page at a time. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { level_fault } from "../../../generated/rules.js";
import { Thumbnail } from "../../board/board.js";
import { boxCount, viewOfBoard } from "../../board/view.js";
import { t } from "../../language/text.js";
import { Button } from "../../parts/controls.js";
import { Icon } from "../../parts/icon.js";
import { score, sentence } from "../../parts/text.js";
import type { Collection } from "../../state/collections.js";
import { nameOf } from "../../state/library.js";
import { bestsOf, progressOf } from "../../state/progress.js";
import { amend, go, href, type Level, type Route } from "../../state/route.js";
import { Shown } from "../../state/store.js";
import { fromText } from "../edit/sketch.js";
import { removeDesign } from "./removed.js";

const PAGE = 48;
/** A collection of no more than this is seen at a glance. */
const FEW = 12;

/** The address that was last scrolled, a space, and how far. */
const scrolled = new Shown("scrolled");

/** The page, from 0, of the level with this number. */
export function pageOf(number: number): number {
  return Math.floor((number - 1) / PAGE);
}

interface Props {
  collection: Collection;
  /** The number of the level to show. */
  at: number;
  /** The number of the level last played, if it is here. */
  current?: number;
  /** What can be done with the collection. */
  children?: ComponentChildren;
}

export function Shelf({ collection: { id, levels }, at, current, children }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const page = pageOf(at);
  const [first, end] = [page * PAGE, Math.min((page + 1) * PAGE, levels.length)];
  const turnTo = (page: number) => go({ screen: "levels", part: id, at: page * PAGE + 1 });

  // The address holds the page, so that Back and a reload find the same place.
  const here: Route = { screen: "levels", part: id, at };
  useLayoutEffect(() => amend(here));
  useLayoutEffect(() => {
    const [address, top] = scrolled.value.split(" ");
    scrollTo(0, address === href(here) ? Number(top) : 0);
    if (address !== href(here))
      list.current!.children[at - first - 1]?.scrollIntoView({ block: "nearest" });
    const note = () => (scrolled.value = `${href(here)} ${scrollY}`);
    addEventListener("scroll", note);
    return () => removeEventListener("scroll", note);
  }, [href(here)]);

  return (
    <>
      <div class="pager">
        {levels.length > PAGE && (
          <>
            <Button label={t("Earlier")} disabled={page === 0} onClick={() => turnTo(page - 1)} />
            <select
              aria-label={t("Page")}
              value={page}
              onChange={(event) => turnTo(event.currentTarget.selectedIndex)}
            >
              {Array.from({ length: Math.ceil(levels.length / PAGE) }, (_, index) => (
                <option value={index}>
                  {index * PAGE + 1}–{Math.min((index + 1) * PAGE, levels.length)}
                </option>
              ))}
            </select>
            <Button
              label={t("Later")}
              disabled={end === levels.length}
              onClick={() => turnTo(page + 1)}
            />
          </>
        )}
        {levels.length > FEW && <Jump levels={levels} />}
        {children}
      </div>
      <ol class="shelf" ref={list}>
        {levels.slice(first, end).map((level, index) => (
          <li key={level.id ?? first + index}>
            <Card
              level={level}
              number={first + index + 1}
              isCurrent={first + index + 1 === current}
            />
            {level.id && (
              <div class="row">
                <a class="button" href={href({ screen: "edit", level })}>
                  <Icon name="edit" /> {t("Edit")}
                </a>
                <Button
                  look="bare"
                  label={t("Remove")}
                  icon="cross"
                  once
                  onClick={() => removeDesign(level)}
                />
              </div>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}

/** Opens a level by its number. */
function Jump({ levels }: { levels: Level[] }) {
  const field = useRef<HTMLInputElement>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    const level = levels[field.current!.valueAsNumber - 1]!;
    go({ screen: level_fault(level.board) ? "edit" : "play", level });
  };
  return (
    <form onSubmit={submit}>
      <input
        ref={field}
        type="number"
        aria-label={t("Level number")}
        placeholder={t("Number")}
        min={1}
        max={levels.length}
        required
      />
      <button>{t("Go")}</button>
    </form>
  );
}

function Card({ level, number, isCurrent }: { level: Level; number: number; isCurrent: boolean }) {
  const fault = useMemo(() => level_fault(level.board), [level.board]);
  const view = useMemo(() => (fault ? fromText : viewOfBoard)(level.board), [level.board]);
  const title = (
    <strong>
      <small>{number}</small> <bdi>{nameOf(level)}</bdi>
    </strong>
  );
  if (fault) {
    const { message } = JSON.parse(fault) as { message: string };
    return (
      <a class="level" href={href({ screen: "edit", level })}>
        {level.id ? (
          <Thumbnail view={view} />
        ) : (
          <span class="thumbnail broken">{sentence(message)}</span>
        )}
        {title}
        <span>{level.id ? t("Not a level yet") : t("Not a level: mend it")}</span>
      </a>
    );
  }
  const { game, backward, solutions, found } = progressOf(level.board);
  const [best, byPushes] = bestsOf(solutions);
  const facts = [
    best && `${best.assisted ? t("With help") : t("Best")} ${score(best.moves)}`,
    byPushes && `${t("By pushes")} ${score(byPushes.moves)}`,
    (game?.moves || backward) && t("In progress"),
    found[0] && `${t("Solver")} ${score(found[0])}`,
  ].filter(Boolean);
  return (
    <a class="level" href={href({ screen: "play", level })} aria-current={isCurrent}>
      <Thumbnail view={view} />
      {best && (
        <span class={`tick ${best.assisted ? "assisted" : ""}`} role="img" aria-label={t("Solved")}>
          <Icon name="tick" />
        </span>
      )}
      {title}
      {facts.map((fact) => (
        <span title={fact?.includes("/") ? t("Moves / pushes") : undefined}>{fact}</span>
      ))}
      {facts.length === 0 && (
        <span>
          {t("{count, plural, one {# box} other {# boxes}}", { count: boxCount(view).boxes })}
        </span>
      )}
    </a>
  );
}
