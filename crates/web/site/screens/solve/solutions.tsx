/** A level's solutions, with the six measures by which players rank them. */

import { useMemo } from "preact/hooks";

import { measures } from "../../../generated/rules.js";
import { t } from "../../language/text.js";
import { compare, idOf, type Known, nameOfSource } from "./findings.js";

interface Props {
  known: Known[];
  /** The moves of the one on show. */
  shown?: string;
  onChoose: (id: string) => void;
}

export function Solutions({ known, shown, onChoose }: Props) {
  const key = known.map(({ source, moves }) => source + moves).join();
  const rows = useMemo(() => {
    const firsts = new Map(known.toReversed().map((one) => [one.moves, one]));
    const sorted = [...firsts.values()].sort((a, b) => compare(a.moves, b.moves, "moves"));
    return sorted.map((one) => ({ ...one, scores: [...measures(one.moves)] }));
  }, [key]);
  if (rows.length === 0) return <p class="help">{t("No solution is known yet.")}</p>;

  const names = [
    t("Moves"),
    t("Pushes"),
    t("Box lines"),
    t("Box changes"),
    t("Pushing sessions"),
    t("Player lines"),
  ];
  const least = names.map((_, index) =>
    rows.reduce((least, { scores }) => Math.min(least, scores[index]!), Infinity),
  );
  return (
    <table class="solutions" aria-label={t("Solutions")}>
      <thead>
        <tr>
          {names.map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      {rows.map((row) => (
        <tbody aria-current={row.moves === shown} onClick={() => onChoose(idOf(row))}>
          <tr>
            <th scope="rowgroup" colSpan={names.length}>
              <button type="button">
                <bdi>{row.name || nameOfSource(row.source)}</bdi>
              </button>
            </th>
          </tr>
          <tr>
            {row.scores.map((count, index) => (
              <td>{count === least[index] ? <strong>{count}</strong> : count}</td>
            ))}
          </tr>
        </tbody>
      ))}
    </table>
  );
}
