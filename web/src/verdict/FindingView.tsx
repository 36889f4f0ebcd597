import type { BoardMap, Finding } from "../engine/battles.ts";

const percent = (share: number) => `${100 * share}%`;

/** The sentence, and a bar for each column. What lies between the two sides is drawn games. */
export function FindingView({ finding, map }: { finding: Finding; map: BoardMap }) {
  const { sides, columns } = finding;
  return (
    <div class="stack finding-view">
      <div>
        <p class="balance">{finding.balance}</p>
        <h3>{finding.headline}</h3>
        <p class="quiet small">{finding.doubt}</p>
      </div>
      {columns.map(({ wins, told, doubt: [low, high] }, at) => (
        <figure key={at} class="board-drawing tug">
          <figcaption>
            <span>
              {sides[0]} <b>{told[0]}</b>
            </span>
            {columns.length > 1 && <span class={at ? "tag own" : "tag"}>{at ? "Your rules" : "Base rules"}</span>}
            <span>
              {sides[1]} <b>{told[1]}</b>
            </span>
          </figcaption>
          <div class="rope">
            {wins.map((share, side) => (
              <i key={side} class={`side-${side} ${map.hues[side]}`} style={{ width: percent(share) }} />
            ))}
            <span class="doubt" style={{ left: percent(low), width: percent(high - low) }} />
          </div>
        </figure>
      ))}
      {finding.change && <p class="finding">{finding.change}</p>}
    </div>
  );
}
