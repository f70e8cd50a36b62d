/** Removing collections and designs, and bringing them back. */

import { useState } from "preact/hooks";

import { Button } from "../../parts/controls.js";
import { count } from "../../parts/text.js";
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
  offerUndo(title || "Untitled level", () => restoreDesign(id!));
}

function offerUndo(title: string, run: () => void): void {
  notify({ text: `Removed “${title}”.`, screen: "levels", action: { label: "Undo", run } });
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
        name: `${collection.title}, ${count(collection.levels.length, "level")}`,
        restore: () => restoreCollection(collection),
        erase: () => deleteCollection(collection),
      })),
    ...designs
      .all()
      .filter(({ removed }) => removed)
      .map(({ id, title }) => ({
        name: title || "Untitled level",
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
      <h2>Removed</h2>
      {things.map(({ name, restore }) => (
        <div class="row">
          <bdi>{name}</bdi>
          <Button label="Bring back" once onClick={restore} />
        </div>
      ))}
      {isAsking && <p role="alert">Delete all of these? That cannot be undone.</p>}
      <div class="row">
        {isAsking && <Button label="Delete" icon="cross" once onClick={eraseAll} />}
        <Button
          label={isAsking ? "Keep them" : "Delete for good"}
          once
          onClick={() => setAsking(!isAsking)}
        />
      </div>
    </section>
  );
}
