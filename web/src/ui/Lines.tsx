import type { Line } from "../engine/answers.ts";

/** The story of a play. */
export function Lines({ lines }: { lines: Line[] }) {
  return (
    <div class="story">
      {lines.map((line, at) => (
        <p key={at} class={line.number ? "step" : line.kind} style={{ "--depth": line.depth }}>
          {line.number} {line.text.replace(" -> ", " → ")} {line.source && <small>{line.source}</small>}
        </p>
      ))}
    </div>
  );
}
