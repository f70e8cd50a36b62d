/** Removing collections and designs, and bringing them back. */

import { useState } from "preact/hooks";

import { t } from "../../language/text.js";
import { Button } from "../../parts/controls.js";
import {
  type Collection,
  deleteCollection,
  kept,
  markCollection,
} from "../../state/collections.js";
import { designs, markDesign, MINE } from "../../state/designs.js";
import { notify } from "../../state/notices.js";
import { go, type Level } from "../../state/route.js";

export function removeCollection(collection: Collection): void {
  markCollection(collection, true);
  offerUndo(collection.title, () => restoreCollection(collection));
}

export function removeDesign({ id, title }: Level): void {
  markDesign(id!, true);
  offerUndo(title || t("Untitled level"), () => restoreDesign(id!));
}

function offerUndo(title: string, run: () => void): void {
  notify({
    text: t("Removed “{title}”.", { title }),
    screen: "levels",
    action: { label: t("Undo"), run },
  });
}

function restoreCollection(collection: Collection): void {
  markCollection(collection, false);
  go({ screen: "levels", part: collection.id });
}

function restoreDesign(id: string): void {
  markDesign(id, false);
  go({ screen: "levels", part: MINE });
}

/** All that was removed. Deleting it for good takes a second press. */
export function Removed() {
  const [isAsking, setAsking] = useState(false);
  const things = [
    ...kept.value
      .filter(({ removed }) => removed)
      .map((collection) => ({
        name: t("{title}, {count, plural, one {# level} other {# levels}}", {
          title: collection.title,
          count: collection.levels.length,
        }),
        restore: () => restoreCollection(collection),
        erase: () => deleteCollection(collection),
      })),
    ...designs
      .all()
      .filter(({ removed }) => removed)
      .map(({ id, title }) => ({
        name: title || t("Untitled level"),
        restore: () => restoreDesign(id),
        erase: () => designs.delete(id),
      })),
  ];
  if (things.length === 0) return null;
  const eraseAll = () => {
    for (const { erase } of things) erase();
    setAsking(false);
  };
  return (
    <section class="card removed">
      <h2>{t("Removed")}</h2>
      {things.map(({ name, restore }) => (
        <div class="row">
          <bdi>{name}</bdi>
          <Button label={t("Bring back")} once onClick={restore} />
        </div>
      ))}
      {isAsking && <p role="alert">{t("Delete all of these? That cannot be undone.")}</p>}
      <div class="row">
        {isAsking && <Button label={t("Delete")} icon="cross" once onClick={eraseAll} />}
        <Button
          label={isAsking ? t("Keep them") : t("Delete for good")}
          once
          onClick={() => setAsking(!isAsking)}
        />
      </div>
    </section>
  );
}
