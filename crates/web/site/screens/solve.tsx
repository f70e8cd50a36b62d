import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import * as pushpeg from "../../package/index.js";
import { Board } from "../board/board.js";
import { boxCount, marks, tryPlay, viewOf, viewOfBoard } from "../board/view.js";
import { Button, Choice, Figures, Heading, Status, useKeys } from "../parts/controls.js";
import type { Verdict } from "../parts/controls.js";
import { count, length, pushesIn, sentence } from "../parts/text.js";
import { Transport } from "../parts/transport.js";
import { givenSolution, placeOf } from "../state/library.js";
import { memoryLimit } from "../state/limits.js";
import { failed, notify } from "../state/notices.js";
import type { Level } from "../state/route.js";
import { copy, copyLink, download } from "../state/share.js";

const GOALS = [
  [undefined, "Any solution"],
  ["moves", "Fewest moves"],
  ["pushes", "Fewest pushes"],
] as const;
const TIMES = [
  [10, "10 seconds"],
  [60, "1 minute"],
  [600, "10 minutes"],
  [Infinity, "No limit"],
] as const;
const PICTURES = ["png", "svg", "gif", "html"] as const;
const MOVES_A_SECOND = 8;

/** What the screen knows when no search is under way. */
interface Findings {
  verdict: Verdict;
  solution: string | null;
  culprits?: pushpeg.Square[] | null;
  nodes?: number;
  seconds?: number;
}

type Search = (options: pushpeg.SearchOptions) => Promise<Findings>;

export function Solve({ level, moves }: { level: Level; moves?: string }) {
  const game = useMemo(() => new pushpeg.Game(level.board), []);
  const [findings, setFindings] = useState(() => given(game, moves ?? givenSolution(level)));
  const [running, setRunning] = useState<{ text: string; progress?: pushpeg.Progress }>();
  const [optimal, setOptimal] = useState<"moves" | "pushes">();
  const [timeLimit, setTimeLimit] = useState(60);
  const [at, setAt] = useState(0);
  const search = useRef(new AbortController());

  const run = (text: string, start: Search) => {
    search.current.abort();
    const { signal } = (search.current = new AbortController());
    const onProgress = (progress: pushpeg.Progress) => setRunning({ text, progress });
    setRunning({ text });
    start({ signal, onProgress, timeLimit, memoryLimit, requirePush: true }).then(
      finish,
      (error: unknown) => {
        if (!signal.aborted) setRunning(undefined);
        failed("The solver cannot run")(error);
      },
    );
  };
  const finish = (next: Findings) => {
    setRunning(undefined);
    setFindings({ ...next, solution: next.solution ?? findings.solution });
    setAt(0);
  };
  const cancel = () => {
    if (!running) return;
    search.current.abort();
    const { solution = null, nodes, seconds } = running.progress ?? {};
    const text = `Cancelled.${solution ? ` The best so far has ${length(solution)}.` : ""}`;
    finish({ verdict: { tone: "info", text }, solution, nodes, seconds });
  };
  const solve = () =>
    run(optimal ? `Searching for the fewest ${optimal}…` : "Searching…", async (options) =>
      ofSolve(await pushpeg.solve(game.level, { ...options, optimal })),
    );
  const shorten = (metric: "moves" | "pushes") => () =>
    run(`Looking for fewer ${metric}…`, async (options) =>
      ofOptimize(await pushpeg.optimize(game.level, solution!, { ...options, metric })),
    );

  useEffect(() => {
    if (findings.solution === null) solve();
    return () => search.current.abort();
  }, []);
  useKeys({ escape: cancel });

  const { solution } = findings;
  const progress = running?.progress;
  const view = useMemo(() => {
    if (progress) return viewOfBoard(progress.board);
    game.undo(Infinity);
    game.play(solution?.slice(0, at) ?? "");
    return viewOf(game);
  }, [progress?.board, solution, at]);
  const { boxes, placed } = boxCount(view);
  const shown = running ? (progress?.solution ?? null) : solution;
  const { nodes, seconds } = (running ? progress : findings) ?? {};
  const isIdle = !running && solution !== null;

  const savePicture = (format: pushpeg.PictureFormat) => () => {
    const isStill = format === "png" || format === "svg";
    const moves = solution?.slice(0, isStill ? at : undefined);
    const credit = { title: level.title, author: level.author };
    pushpeg
      .picture(game.level, format, {
        moves,
        ...credit,
        collection: placeOf(level)?.collection.title,
      })
      .then((bytes) => download(`${level.title.slice(0, 60) || "level"}.${format}`, bytes))
      .catch(failed("The picture cannot be made"));
  };

  return (
    <main class="bench scrolling">
      <Heading level={level} screen="solve" />
      <section class="stage">
        <Board
          view={view}
          label={`The board: ${placed} of ${boxes} boxes are on goals`}
          marks={marks("fault", running ? [] : findings.culprits)}
          leastTile={4}
        />
        {isIdle ? (
          <Transport
            at={at}
            total={solution.length}
            pace={MOVES_A_SECOND}
            autoplay={solution}
            onSeek={setAt}
          />
        ) : (
          <p class="caption">
            {progress && `The best position so far: ${placed} of ${boxes} boxes on goals`}
          </p>
        )}
      </section>
      <aside>
        {running ? (
          <Status tone="busy" text={running.text}>
            <Button label="Cancel" shortcut="Escape" onClick={cancel} />
          </Status>
        ) : (
          <Status {...findings.verdict} />
        )}
        <Figures
          figures={{
            Moves: shown?.length ?? null,
            Pushes: shown === null ? null : pushesIn(shown),
            ...(progress?.lower_bound ? { "At least": progress.lower_bound } : {}),
            States: nodes === undefined ? null : COMPACT.format(nodes),
            Seconds: seconds?.toFixed(seconds < 1 ? 2 : 1) ?? null,
          }}
        />
        <div class="row">
          <Choice label="Find" options={GOALS} value={optimal} onChange={setOptimal} />
          <Choice label="Give up after" options={TIMES} value={timeLimit} onChange={setTimeLimit} />
        </div>
        <Button label="Solve it" icon="solve" look="primary" onClick={solve} />
        <fieldset class="row">
          <legend>Optimize this solution</legend>
          <Button
            label="Fewer moves"
            icon="shorten"
            disabled={!isIdle}
            onClick={shorten("moves")}
          />
          <Button
            label="Fewer pushes"
            icon="shorten"
            disabled={!isIdle}
            onClick={shorten("pushes")}
          />
        </fieldset>
        <fieldset class="row">
          <legend>Share it</legend>
          <Button
            label="Copy moves"
            icon="copy"
            disabled={!isIdle}
            onClick={() => copy("the moves", solution!)}
          />
          <Button
            label="Copy link"
            icon="link"
            onClick={() => copyLink({ screen: "solve", level, moves: solution ?? undefined })}
          />
        </fieldset>
        <fieldset class="row">
          <legend>Save a picture</legend>
          {PICTURES.map((format) => (
            <Button label={format.toUpperCase()} onClick={savePicture(format)} />
          ))}
        </fieldset>
      </aside>
    </main>
  );
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** The moves of a link or a file, if they solve the level. */
function given(game: pushpeg.Game, moves: string | undefined): Findings {
  if (moves && tryPlay(game, moves) && game.solved) {
    const text = `This solution came with the level: ${length(game.moves)}.`;
    return { verdict: { tone: "good", text }, solution: game.moves };
  }
  if (moves) notify({ text: "The moves in this link do not solve its level.", warning: true });
  return { verdict: { tone: "info", text: "Ready." }, solution: null };
}

function ofSolve(result: pushpeg.SolveResult): Findings {
  const { status, message, optimal, solution, lower_bound } = result;
  let verdict: Verdict;
  if (status === "solved") {
    const proof = optimal ? `No solution has fewer ${optimal}.` : "It may not be the shortest way.";
    verdict = { tone: "good", text: `Solved. ${proof}` };
  } else if (solution) {
    const bound = lower_bound ? ` The fewest is at least ${lower_bound}.` : "";
    verdict = { tone: "info", text: `Solved, but not proved best: ${message}.${bound}` };
  } else {
    const ending = status === "unsolvable" ? "Unsolvable." : "No answer.";
    verdict = { tone: "bad", text: `${ending} ${sentence(message)}` };
  }
  return { ...result, verdict };
}

function ofOptimize(result: pushpeg.OptimizeResult): Findings {
  const { status, message, optimal, moves, pushes, moves_before, pushes_before } = result;
  if (status !== "solved") return { ...result, verdict: { tone: "bad", text: sentence(message) } };
  const before = `${count(moves_before!, "move")}, ${count(pushes_before!, "push", "pushes")}`;
  const isSame = moves === moves_before && pushes === pushes_before;
  const change = isSame ? "Nothing shorter was found." : `Shortened from ${before}.`;
  const proof = optimal ? ` No solution has fewer ${optimal.split("-")[0]}.` : "";
  return { ...result, verdict: { tone: "good", text: change + proof } };
}
