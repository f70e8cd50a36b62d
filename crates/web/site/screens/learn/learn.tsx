import { href, type Level } from "../../state/route.js";
import { Hanoi } from "./hanoi.js";
import { Practice } from "./practice.js";
import { Race } from "./race.js";

const LESSONS = { methods: "Hanoi", practice: "Your turn", race: "Steps or pushes" };

export function Learn({ level, part }: { level: Level; part?: string }) {
  const shown = Object.keys(LESSONS).find((name) => name === part) ?? "methods";
  return (
    <main class="learn">
      <nav class="tabs" aria-label="Lessons">
        {Object.entries(LESSONS).map(([name, title]) => (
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
