import { useRef, useState } from "preact/hooks";

import { spoken, t } from "../../language/text.js";
import { Button, FileButton } from "../../parts/controls.js";
import { LanguageChoice } from "../../parts/language.js";
import { type Collection, kept } from "../../state/collections.js";
import { MINE } from "../../state/designs.js";
import { exportDesigns, exportProgress, importProgress, open } from "../../state/files.js";
import { collections, placeOf, strays } from "../../state/library.js";
import { go, href, type Level } from "../../state/route.js";
import { EMPTY_ROOM } from "../edit/sketch.js";
import { PictureButton } from "../picture/picture.js";
import { Generator } from "./generator.js";
import { Removed, removeCollection } from "./removed.js";
import { Shelf } from "./shelf.js";

export function Levels({ level, part, at }: { level: Level; part?: string; at?: number }) {
  const all = [...collections.value, ...(strays.value.levels.length > 0 ? [strays.value] : [])];
  const place = placeOf(level);
  const asked = all.find(({ id }) => id === part);
  const shown = asked ?? place?.collection ?? all[0]!;
  const current = place?.collection.id === shown.id ? place.index + 1 : undefined;
  const number = Math.max(1, Math.min((asked && at) ?? current ?? 1, shown.levels.length));
  const cards = useRef<HTMLElement>(null);
  const showCards = () => {
    cards.current!.scrollIntoView();
    cards.current!.focus();
  };
  return (
    <main class="library">
      <section>
        <div class="top">
          <h1>{t("Levels")}</h1>
          <LanguageChoice />
          <Button label={t("Open or generate")} icon="spark" onClick={showCards} />
        </div>
        {spoken.value.language !== "en" && (
          <p class="help">{t("This translation is model-made, and may have mistakes.")}</p>
        )}
        <nav class="tabs" aria-label={t("Collections")}>
          {all.map(({ id, title, levels }) => (
            <a href={href({ screen: "levels", part: id })} aria-current={id === shown.id}>
              <bdi>{title}</bdi> <small>{levels.length}</small>
            </a>
          ))}
        </nav>
        <Shelf key={shown.id} collection={shown} at={number} current={current}>
          <Actions collection={shown} />
        </Shelf>
      </section>
      <aside ref={cards} tabIndex={-1}>
        <section class="card">
          <h2>{t("From a picture")}</h2>
          <p>{t("Stuck in another game? A screenshot of the level is enough.")}</p>
          <PictureButton />
        </section>
        <Opener />
        <Generator />
        <section class="card">
          <h2>{t("Your progress")}</h2>
          <p>
            {t("It is kept in this browser. A SOK file takes it elsewhere, or to other programs.")}
          </p>
          <div class="row">
            <Button label={t("Export")} icon="save" onClick={exportProgress} />
            <FileButton label={t("Import")} onFile={importProgress} />
          </div>
        </section>
        <Removed />
      </aside>
    </main>
  );
}

function Actions({ collection }: { collection: Collection }) {
  if (kept.value.includes(collection)) {
    const remove = () => removeCollection(collection);
    return <Button label={t("Remove these levels")} icon="cross" once onClick={remove} />;
  }
  if (collection === strays.value) {
    return <p class="help">{t("You have progress on these, and they are in no open file.")}</p>;
  }
  if (collection.id !== MINE) return null;
  const draw = () => go({ screen: "edit", level: { board: EMPTY_ROOM, title: "" } });
  return (
    <>
      <Button label={t("Draw a level")} icon="edit" onClick={draw} />
      {collection.levels.length > 0 ? (
        <Button label={t("Export these levels")} icon="save" onClick={exportDesigns} />
      ) : (
        <p class="help">{t("Whatever you draw in the editor is kept here.")}</p>
      )}
    </>
  );
}

function Opener() {
  const [text, setText] = useState("");
  return (
    <section class="card">
      <h2>{t("Levels from a file")}</h2>
      <p>
        {t("Drop or paste an XSB, SOK or SLC file anywhere on the page. It stays on your device.")}
      </p>
      <textarea
        aria-label={t("Levels as text")}
        placeholder={"#######\n#@ $ .#\n#######"}
        rows={3}
        wrap="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        <Button
          label={t("Open text")}
          disabled={!text.trim()}
          onClick={() => open(new Blob([text]))}
        />
        <FileButton label={t("Open a file")} onFile={open} />
      </div>
    </section>
  );
}
