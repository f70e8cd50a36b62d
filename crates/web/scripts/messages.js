// Finds the messages in the source, and holds the catalogues against them.
//
// Usage: node scripts/messages.js    lists what the catalogues lack, and what they no longer need
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { IntlMessageFormat } from "intl-messageformat";
import ts from "typescript";

const WEB = new URL("../", import.meta.url);
const read = (path) => readFileSync(new URL(path, WEB), "utf8");

/** The files under `crates/` whose every message can reach a screen. */
const LIBRARIES = [
  "picture/src/error.rs",
  "pushpeg/src/tasks/part.rs",
  "pushpeg/src/tasks/start.rs",
  "pushpeg/src/tasks/task.rs",
  "sokoban-design/src/generate/result.rs",
  "sokoban-model/src/board.rs",
  "sokoban-model/src/format/reader.rs",
  "sokoban-model/src/format/slc/parse.rs",
  "sokoban-model/src/moves.rs",
  "sokoban-model/src/notation/arrays.rs",
  "sokoban-model/src/notation/pddl/read.rs",
  "sokoban-model/src/notation/rows.rs",
  "sokoban-model/src/position.rs",
  "sokoban-model/src/reverse.rs",
  "sokoban-play/src/lists.rs",
  "sokoban-play/src/sok.rs",
  "sokoban-search/src/analysis/explain/mod.rs",
  "sokoban-search/src/deadlock/verdict.rs",
  "sokoban-search/src/outcome.rs",
  "sokoban-search/src/part/mod.rs",
  "sokoban-vision/src/lib.rs",
];
/** The attributes and fields that people read. */
const WORDED = /^(aria-label|label|none|placeholder|text|title)$/;

export const catalogues = Object.fromEntries(
  ["zh-Hans", "zh-Hant"].map((name) => [name, JSON.parse(read(`site/language/${name}.json`))]),
);

/** The site's `messages`, and the `faults` of wording that goes round them. */
function scanSite() {
  const { collections } = JSON.parse(read("generated/assets.json"));
  const named = collections.flatMap((collection) => [collection, ...collection.levels]);
  const [messages, faults] = [new Set(named.map(({ title }) => title)), []];
  for (const path of readdirSync(new URL("site", WEB), { recursive: true })) {
    if (!/\.tsx?$/.test(path)) continue;
    const visit = (node) => {
      if (ts.isCallExpression(node) && /^(t|rich)$/.test(node.expression.getText())) {
        const [message] = node.arguments;
        if (ts.isStringLiteralLike(message)) messages.add(message.text);
        else faults.push(`${path}: not a literal: ${node.getText()}`);
      } else if (isUntranslated(node)) {
        faults.push(`${path}: not in t(): ${node.getText().trim()}`);
      }
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(path, read(`site/${path}`), ts.ScriptTarget.Latest, true));
  }
  return { messages, faults };
}

function isUntranslated(node) {
  const isText = ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node);
  if (!isText && !ts.isJsxText(node)) return false;
  const words = node.text.replace(/pushpeg/g, "");
  if (!/[a-z]{2}/.test(words) || /\p{Script=Han}/u.test(words)) return false;
  if (ts.isJsxText(node) || WORDED.test(node.parent.name?.getText())) return true;
  // Elsewhere, only a sentence or a capitalised phrase is surely meant for people.
  const callee = node.parent.expression?.getText();
  return /^[A-Z][a-z]+(,? \w|\.$|…$)/.test(words) && !/^(t|rich)$/.test(callee);
}

/** The string literals of a Rust file that read as prose, but for its tests and assertions. */
function proseOf(source) {
  const code = source.split("#[cfg(test)]")[0].replace(/^\s*\/\/.*$/gm, "");
  const literals = code.matchAll(/r#".*?"#|'"'|(expect\(|serde\([^)]*)?"((?:[^"\\]|\\.)*)"/gs);
  const texts = [...literals].flatMap(([, isForCoders, text]) => (isForCoders ? [] : (text ?? [])));
  const prose = texts.filter((text) => /[a-z]{2} | [a-z]{2}/.test(shapeOf(text)));
  return prose.map((text) => text.replace(/\\\n\s*|\\(?=")/g, ""));
}

/** A message with its arguments blanked, whether it is Rust's or ICU's. */
function shapeOf(message) {
  return message.replace(/(\{[^{}]*\})+/g, "{}");
}

/** The names of the arguments and tags of a message. Throws if it is not valid ICU. */
function argumentsOf(message) {
  const namesIn = (elements = []) =>
    elements.flatMap(({ type, value, options = {}, children }) => [
      ...(type > 0 && value ? [value] : []),
      ...Object.values(options).flatMap((option) => namesIn(option.value)),
      ...namesIn(children),
    ]);
  return new Set(namesIn(new IntlMessageFormat(message, "en").getAst()));
}

/** Every way in which the source and the catalogues disagree. */
export function faults() {
  const { messages, faults } = scanSite();
  const prose = LIBRARIES.flatMap((path) => proseOf(read(`../${path}`)));
  for (const [name, { site, libraries }] of Object.entries(catalogues)) {
    const report = (fault, all) => faults.push(...all.map((one) => `${name} ${fault}: ${one}`));
    // Rust may build one message from several literals.
    const shapes = Object.keys(libraries).map(shapeOf);
    const isCovered = (text) => shapes.some((shape) => shape.includes(shapeOf(text)));
    const keepsArguments = ([english, translation]) => {
      const [given, used] = [argumentsOf(english), argumentsOf(translation)];
      return given.size === used.size && [...used].every((name) => given.has(name));
    };
    const lacking = [...messages].filter((message) => !site[message]);
    const uncovered = prose.filter((text) => !isCovered(text));
    const unused = Object.keys(site).filter((message) => !messages.has(message));
    const entries = [site, libraries].flatMap(Object.entries);
    report("lacks", lacking);
    report("lacks, under libraries", uncovered);
    report("no longer needs", unused);
    report(
      "has other arguments",
      entries.filter((entry) => !keepsArguments(entry)),
    );
  }
  return faults;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(faults().join("\n"));
