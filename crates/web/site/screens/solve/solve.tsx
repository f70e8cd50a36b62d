import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import * as pushpeg from "../../../package/index.js";
import { Board } from "../../board/board.js";
import { boxCount, marks, viewOf, viewOfBoard } from "../../board/view.js";
import { numeral, sentences, t } from "../../language/text.js";
import { Button, Choice, Figures, Heading, say, Status, useKeys } from "../../parts/controls.js";
import { MoreButton, useViewKeys, ViewTools, viewSettings } from "../../parts/more.js";
import { describeBoard, length, pushesIn, score } from "../../parts/text.js";
import { Transport } from "../../parts/transport.js";
import { patiently } from "../../state/downloads.js";
import { placeOf } from "../../state/library.js";
import { memoryLimit } from "../../state/limits.js";
import { failed, notify } from "../../state/notices.js";
import { progressOf, saveFound } from "../../state/progress.js";
import { amend, type Level } from "../../state/route.js";
import { moreTools } from "../../state/settings.js";
import { copy, copyLink, download, fileName } from "../../state/share.js";
import {
  bestOf,
  bound,
  compare,
  filedOf,
  type Findings,
  idOf,
  type Known,
  knownOf,
} from "./findings.js";
import {
  type Metric,
  nameOfSource,
  ofOptimize,
  ofSolve,
  solverFailure,
  solving,
} from "./findings.js";
import { Solutions } from "./solutions.js";

const goals = () =>
  [
    [undefined, t("Any solution")],
    ["moves", t("Fewest moves")],
    ["pushes", t("Fewest pushes")],
  ] as const;
const times = () =>
  [
    [10, t("10 seconds")],
    [60, t("1 minute")],
    [600, t("10 minutes")],
    [Infinity, t("No limit")],
  ] as const;
const choiceNames = (): Record<string, string> => ({
  moves: t("Best by moves"),
  pushes: t("Best by pushes"),
  link: t("From the link"),
});
const PICTURES = ["png", "svg", "gif", "html"] as const;
const MOVES_A_SECOND = 8;

type Search = (options: pushpeg.SearchOptions) => Promise<Findings>;

interface Running {
  words: () => string;
  metric?: Metric;
  progress?: pushpeg.Progress;
}

/** `part` says which solution to show: the best by `moves` or by `pushes`, the `link`'s, or any by its id. */
export function Solve({ level, moves, part }: { level: Level; moves?: string; part?: string }) {
  const game = useMemo(() => new pushpeg.Game(level.board), []);
  const linked = useMemo(() => solving(level.board, moves ? [{ moves, source: "link" }] : []), []);
  const filed = useMemo(() => filedOf(level), []);
  const [findings, setFindings] = useState<Findings>();
  const [running, setRunning] = useState<Running>();
  const [optimal, setOptimal] = useState<Metric>();
  const [timeLimit, setTimeLimit] = useState(60);
  const [at, setAt] = useState(0);
  const search = useRef(new AbortController());

  const { solutions, found } = progressOf(game.level);
  const [asked, setAsked] = useState(part);
  // Watching draws the screen many times a second, and ranking long solutions takes a while.
  const { known, choices, choice } = useMemo(() => {
    const known = knownOf(game.level, [...linked, ...filed]);
    const choices = choicesOf(known, linked[0], asked);
    const isAsked = ([name, one]: [string, Known]) =>
      asked ? name === asked || idOf(one) === asked : name === "pushes" && one.moves === moves;
    return { known, choices, choice: Object.entries(choices).find(isAsked)?.[0] ?? "moves" };
  }, [JSON.stringify([solutions, found]), asked]);
  const shown = choices[choice];
  const solution = shown?.moves ?? null;
  const choose = (part: string) => {
    setAsked(part);
    amend({ screen: "solve", level, moves, part });
  };

  const show = (part: string) => {
    choose(part);
    setFindings(undefined);
  };

  const run = (words: () => string, metric: Metric | undefined, start: Search) => {
    search.current.abort();
    const { signal } = (search.current = new AbortController());
    // Each is kept as it comes, so that leaving or cancelling loses none.
    const seen = new Set(known.map(({ moves }) => moves));
    const keep = ({ solution }: { solution: string | null }) => {
      if (!solution || seen.has(solution)) return;
      seen.add(solution);
      saveFound({ ...level, board: game.level }, solution);
    };
    const onProgress = (progress: pushpeg.Progress) => {
      keep(progress);
      setRunning({ words, metric, progress });
    };
    if (metric || !["moves", "pushes"].includes(choice)) choose(metric ?? "moves");
    setRunning({ words, metric });
    const options = { signal, onProgress, timeLimit, memoryLimit, requirePush: true };
    patiently(() => start(options), signal).then(
      (found) => {
        keep(found);
        finish(found);
      },
      (error: Error) => {
        if (!signal.aborted)
          finish({ verdict: say("bad", () => solverFailure(error)), solution: null });
      },
    );
  };
  const finish = (next: Findings) => {
    setRunning(undefined);
    setFindings(next);
    setAt(0);
  };
  const cancel = () => {
    if (!running) return;
    search.current.abort();
    const { nodes, seconds } = running.progress ?? {};
    const words = () =>
      sentences(
        t("Cancelled."),
        solution && t("The best so far has {length}.", { length: length(solution) }),
      );
    finish({ verdict: say("info", words), solution: null, nodes, seconds });
  };
  const searching = () =>
    optimal
      ? t("Searching for the fewest {metric, select, moves {moves} other {pushes}}…", {
          metric: optimal,
        })
      : t("Searching…");
  const solve = () =>
    run(searching, optimal, async (options) =>
      ofSolve(
        await pushpeg.solve(game.level, { ...options, optimal }),
        optimal,
        !game.level.includes("$"),
      ),
    );
  const shorten = (metric: Metric) => () =>
    run(
      () => t("Looking for fewer {metric, select, moves {moves} other {pushes}}…", { metric }),
      metric,
      async (options) => {
        const from = bestOf(known, metric)!.moves;
        return ofOptimize(await pushpeg.optimize(game.level, from, { ...options, metric }));
      },
    );

  useLayoutEffect(() => {
    if (moves && !linked[0])
      notify({ text: t("The moves in this link do not solve its level."), warning: true });
    if (solution === null) solve();
    return () => search.current.abort();
  }, []);
  useLayoutEffect(() => setAt(0), [solution]);
  useKeys({ escape: cancel });
  useViewKeys(game.level);

  const progress = running?.progress;
  const view = useMemo(() => {
    if (progress) return viewOfBoard(progress.board);
    game.restart();
    game.play(solution?.slice(0, at) ?? "");
    return viewOf(game);
  }, [progress?.board, solution, at]);
  const { boxes, placed } = boxCount(view);
  const isBeaten =
    solution &&
    findings?.solution &&
    compare(solution, findings.solution, choice === "pushes" ? choice : "moves") < 0;
  const remarks = sentences(
    findings?.verdict.text ??
      (shown &&
        t("{what}: {cause}.", { what: nameOfSource(shown.source), cause: length(shown.moves) })),
    isBeaten && t("A shorter one was known already, and is shown."),
  );
  const { nodes, seconds } = (running ? progress : findings) ?? {};
  const isIdle = !running && solution !== null;

  const savePicture = (format: pushpeg.PictureFormat) => () => {
    const isStill = format === "png" || format === "svg";
    const moves = solution?.slice(0, isStill ? at : undefined);
    const credit = { title: level.title, author: level.author };
    const collection = placeOf(level)?.collection.title;
    const options = { moves, ...credit, collection, marks: findings?.culprits ?? undefined };
    patiently(() => pushpeg.picture(game.level, format, options))
      .then((bytes) => download(fileName(level, format), bytes))
      .catch(failed(t("The picture cannot be made")));
  };

  return (
    <main class="bench scrolling">
      <Heading level={level} screen="solve" />
      <section class="stage">
        <Board
          view={view}
          label={describeBoard({ boxes, placed })}
          marks={marks("fault", running ? [] : findings?.culprits)}
          leastTile={4}
          {...viewSettings(game.level)}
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
            {progress &&
              t("The best position so far: {placed} of {boxes} boxes on goals", { placed, boxes })}
          </p>
        )}
      </section>
      <aside>
        {running ? (
          <Status
            tone="busy"
            text={sentences(running.words(), bound(progress?.lower_bound, running.metric))}
          >
            <Button label={t("Cancel")} shortcut="Escape" onClick={cancel} />
          </Status>
        ) : (
          <Status tone={findings?.verdict.tone ?? "good"} text={remarks} />
        )}
        <Figures
          figures={{
            [t("Moves")]: solution?.length ?? null,
            [t("Pushes")]: solution === null ? null : pushesIn(solution),
            [t("States")]: nodes === undefined ? null : numeral(nodes, COMPACT),
            [t("Seconds")]: seconds?.toFixed(seconds < 1 ? 2 : 1) ?? null,
          }}
        />
        {Object.keys(choices).length > 1 && (
          <Choice
            label={t("Show")}
            options={Object.entries(choices).map(
              ([name, { moves, name: title, source }]) =>
                [
                  name,
                  t("{name}: {score}", {
                    name: choiceNames()[name] ?? (title || nameOfSource(source)),
                    score: score(moves),
                  }),
                ] as const,
            )}
            value={choice}
            onChange={show}
          />
        )}
        <div class="row">
          <Choice label={t("Find")} options={goals()} value={optimal} onChange={setOptimal} />
          <Choice
            label={t("Give up after")}
            options={times()}
            value={timeLimit}
            onChange={setTimeLimit}
          />
        </div>
        <Button label={t("Solve it")} icon="solve" look="primary" onClick={solve} />
        <fieldset class="row">
          <legend>{t("Optimize this solution")}</legend>
          <Button
            label={t("Fewer moves")}
            icon="shorten"
            disabled={!isIdle}
            onClick={shorten("moves")}
          />
          <Button
            label={t("Fewer pushes")}
            icon="shorten"
            disabled={!isIdle}
            onClick={shorten("pushes")}
          />
        </fieldset>
        <fieldset class="row">
          <legend>{t("Share it")}</legend>
          <Button
            label={t("Copy moves")}
            icon="copy"
            disabled={!isIdle}
            onClick={() => copy(t("the moves"), solution!)}
          />
          <Button
            label={t("Copy link")}
            icon="link"
            onClick={() => copyLink({ screen: "solve", level, moves: solution ?? undefined })}
          />
        </fieldset>
        <fieldset class="row">
          <legend>{t("Save a picture")}</legend>
          {PICTURES.map((format) => (
            <Button label={format.toUpperCase()} onClick={savePicture(format)} />
          ))}
        </fieldset>
        <MoreButton />
        {moreTools.isOn && (
          <section class="more" aria-label={t("More")}>
            <ViewTools board={game.level} />
            <Solutions known={known} shown={shown?.moves} onChoose={show} />
          </section>
        )}
      </aside>
    </main>
  );
}

const COMPACT = { notation: "compact", maximumSignificantDigits: 3 } as const;

/** The solutions worth showing, each once, and the one that was `asked` for by its id. */
function choicesOf(known: Known[], link: Known | undefined, asked = ""): Record<string, Known> {
  const choices: Record<string, Known> = {};
  const usual = { moves: bestOf(known, "moves"), pushes: bestOf(known, "pushes"), link };
  const all = Object.hasOwn(usual, asked)
    ? usual
    : { ...usual, [asked]: known.find((one) => idOf(one) === asked) };
  for (const [name, one] of Object.entries(all)) {
    if (one && !Object.values(choices).some(({ moves }) => moves === one.moves))
      choices[name] = one;
  }
  return choices;
}
