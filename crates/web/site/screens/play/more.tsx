/** The tools that Play keeps behind More. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { t } from "../../language/text.js";
import { Button, useKeys } from "../../parts/controls.js";
import type { IconName } from "../../parts/icon.js";
import { ViewTools } from "../../parts/more.js";
import { pushesIn } from "../../parts/text.js";
import { listed } from "../../state/library.js";
import { go } from "../../state/route.js";
import { filedOf, knownOf } from "../solve/findings.js";
import { Solutions } from "../solve/solutions.js";
import type { Session } from "./session.js";
import { keepSnapshot, Snapshots } from "./snapshots.js";

export type PartKind = "rectangle" | "target" | "gap";
type Tool = "snapshots" | "part" | "view" | "solutions";

export function More({ session, onPart }: { session: Session; onPart: (kind: PartKind) => void }) {
  const { level } = session;
  const [open, setOpen] = useState<Tool>();
  const panel = useRef<HTMLElement>(null);
  const source = listed(level);
  const filed = useMemo(() => filedOf(level), [source]);
  const reverse = () => session.switchDirection();
  useKeys({ x: reverse, k: () => keepSnapshot(session) });
  useLayoutEffect(() => void (open && panel.current!.scrollIntoView({ block: "nearest" })), [open]);

  const opener = (tool: Tool, label: string, icon: IconName) => (
    <Button
      {...{ label, icon }}
      expanded={open === tool}
      onClick={() => setOpen(open === tool ? undefined : tool)}
    />
  );
  const part = (kind: PartKind, label: string, icon: IconName, isPossible = true) => (
    <Button
      {...{ label, icon }}
      disabled={session.isWon || !isPossible}
      onClick={() => onPart(kind)}
    />
  );
  return (
    <section class="more" aria-label={t("More")} ref={panel}>
      <div class="tools">
        <Button
          label={t("Reverse")}
          icon="reverse"
          shortcut="X"
          pressed={session.isBackward.value}
          onClick={reverse}
        />
        {opener("snapshots", t("Snapshots"), "snapshot")}
        {opener("part", t("Part"), "area")}
        {opener("view", t("View"), "view")}
        {opener("solutions", t("Solutions"), "list")}
      </div>
      {open === "snapshots" && <Snapshots session={session} />}
      {open === "part" && (
        <fieldset class="choices">
          <legend>{t("Let the solver do a part")}</legend>
          {part("rectangle", t("Mark a rectangle"), "area")}
          {part("target", t("Set up a position"), "edit")}
          {part("gap", t("Join my two games"), "reverse", pushesIn(session.backward.moves) > 0)}
        </fieldset>
      )}
      {open === "view" && <ViewTools board={level.board} />}
      {open === "solutions" && (
        <Solutions
          known={knownOf(level.board, filed)}
          onChoose={(part) => go({ screen: "solve", level, part })}
        />
      )}
    </section>
  );
}
