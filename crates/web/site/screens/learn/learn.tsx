import { t } from "../../language/text.js";
import { href, type Level } from "../../state/route.js";
import { Hanoi } from "./hanoi.js";
import { Practice } from "./practice.js";
import { Race } from "./race.js";

export function Learn({ level, part }: { level: Level; part?: string }) {
  const lessons = { methods: t("Hanoi"), practice: t("Your turn"), race: t("Steps or pushes") };
  const shown = Object.keys(lessons).find((name) => name === part) ?? "methods";
  return (
    <main class="learn">
      <nav class="tabs" aria-label={t("Lessons")}>
        {Object.entries(lessons).map(([name, title]) => (
          <a href={href({ screen: "learn", part: name })} aria-current={name === shown}>
            {title}
          </a>
        ))}
      </nav>
      {shown === "methods" && <Hanoi />}
      {shown === "practice" && <Practice />}
      {shown === "race" && <Race current={level} />}
    </main>
  );
}
