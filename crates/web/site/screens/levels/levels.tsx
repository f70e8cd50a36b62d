import { useMemo, useRef, useState } from "preact/hooks";

import { level_fault } from "../../../generated/rules.js";
import { Thumbnail } from "../../board/board.js";
import { boxCount, viewOfBoard } from "../../board/view.js";
import { Button, FileButton } from "../../parts/controls.js";
import { Icon } from "../../parts/icon.js";
import { count, pushesIn, sentence } from "../../parts/text.js";
import { type Collection, collections, forget, isBuiltIn, open } from "../../state/library.js";
import { placeOf } from "../../state/library.js";
import { failed } from "../../state/notices.js";
import { exportProgress, importProgress, progressOf } from "../../state/progress.js";
import { href, type Level } from "../../state/route.js";
import { Generator } from "./generator.js";

const PAGE = 48;

export function Levels({ level, part }: { level: Level; part?: string }) {
  const all = collections.value;
  const place = placeOf(level);
  const shown = all.find(({ id }) => id === part) ?? place?.collection ?? all[0]!;
  const cards = useRef<HTMLElement>(null);
  const showCards = () => {
    cards.current!.scrollIntoView();
    cards.current!.focus();
  };
  return (
    <main class="library">
      <section>
        <div class="top">
          <h1>Levels</h1>
          <Button label="Open or generate" icon="spark" onClick={showCards} />
        </div>
        <nav class="tabs" aria-label="Collections">
          {all.map(({ id, title, levels }) => (
            <a href={href({ screen: "levels", part: id })} aria-current={id === shown.id}>
              <bdi>{title}</bdi> <small>{levels.length}</small>
            </a>
          ))}
        </nav>
        <Shelf
          key={shown.id}
          collection={shown}
          current={place?.collection === shown ? place.index : undefined}
        />
      </section>
      <aside ref={cards} tabIndex={-1}>
        <Opener />
        <Generator />
        <section class="card">
          <h2>Your progress</h2>
          <p>It is kept in this browser. A SOK file takes it elsewhere, or to other programs.</p>
          <div class="row">
            <Button label="Export" icon="save" onClick={exportProgress} />
            <FileButton
              label="Import"
              onFile={(file) => void importProgress(file).catch(failed("Cannot import that file"))}
            />
          </div>
        </section>
      </aside>
    </main>
  );
}

function Shelf({ collection, current }: { collection: Collection; current?: number }) {
  const [page, setPage] = useState(Math.floor((current ?? 0) / PAGE));
  const { levels } = collection;
  const [first, end] = [page * PAGE, Math.min((page + 1) * PAGE, levels.length)];
  return (
    <>
      {(levels.length > PAGE || !isBuiltIn(collection)) && (
        <div class="pager">
          {levels.length > PAGE && (
            <>
              <Button label="Earlier" disabled={page === 0} onClick={() => setPage(page - 1)} />
              <select
                aria-label="Page"
                value={page}
                onChange={(event) => setPage(event.currentTarget.selectedIndex)}
              >
                {Array.from({ length: Math.ceil(levels.length / PAGE) }, (_, index) => (
                  <option value={index}>
                    {index * PAGE + 1}–{Math.min((index + 1) * PAGE, levels.length)}
                  </option>
                ))}
              </select>
              <Button
                label="Later"
                disabled={end === levels.length}
                onClick={() => setPage(page + 1)}
              />
            </>
          )}
          {!isBuiltIn(collection) && (
            <Button label="Remove these levels" icon="cross" onClick={() => forget(collection)} />
          )}
        </div>
      )}
      <ol class="shelf">
        {levels.slice(first, end).map((level, index) => (
          <li key={first + index}>
            <Card level={level} number={first + index + 1} isCurrent={first + index === current} />
          </li>
        ))}
      </ol>
    </>
  );
}

function Card({ level, number, isCurrent }: { level: Level; number: number; isCurrent: boolean }) {
  const fault = useMemo(() => level_fault(level.board), [level.board]);
  const view = useMemo(() => (fault ? undefined : viewOfBoard(level.board)), [level.board]);
  const title = (
    <strong>
      <small>{number}</small> <bdi>{level.title}</bdi>
    </strong>
  );
  if (!view) {
    const { message } = JSON.parse(fault!) as { message: string };
    return (
      <a class="level" href={href({ screen: "edit", level })}>
        <span class="thumbnail broken">{sentence(message)}</span>
        {title}
        <span>Not a level: mend it</span>
      </a>
    );
  }
  const { game, solutions } = progressOf(level.board);
  const best = solutions[0];
  const score = best && `${best.moves.length} / ${pushesIn(best.moves)}`;
  const unsolved = game ? "In progress" : count(boxCount(view).boxes, "box", "boxes");
  return (
    <a class="level" href={href({ screen: "play", level })} aria-current={isCurrent}>
      <Thumbnail view={view} />
      {best && (
        <span class={`tick ${best.assisted ? "assisted" : ""}`} role="img" aria-label="Solved">
          <Icon name="tick" />
        </span>
      )}
      {title}
      <span title={best && "Moves / pushes"}>
        {best ? `${best.assisted ? "With help" : "Best"} ${score}` : unsolved}
      </span>
    </a>
  );
}

function Opener() {
  const [text, setText] = useState("");
  return (
    <section class="card">
      <h2>Your own levels</h2>
      <p>Drop or paste an XSB, SOK or SLC file anywhere on the page. It stays on your device.</p>
      <textarea
        aria-label="Levels as text"
        placeholder={"#######\n#@ $ .#\n#######"}
        rows={3}
        wrap="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        <Button label="Open text" disabled={!text.trim()} onClick={() => open(new Blob([text]))} />
        <FileButton label="Open a file" onFile={open} />
      </div>
    </section>
  );
}
