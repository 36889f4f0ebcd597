import { useEffect, useRef } from "preact/hooks";
import type { Passage } from "../engine/battles.ts";

interface Props {
  report: Passage[];
  /** The line that is being looked at, and how another is picked. */
  at?: number;
  onPick?(at: number): void;
}

export const isDeed = ({ kind }: Passage) => kind === "action" || kind === "news";

/** A play, told by turns. */
export function Report({ report, at, onPick }: Props) {
  const list = useRef<HTMLOListElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the line in sight follows the step
  useEffect(() => list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }), [at]);
  return (
    <ol ref={list} class="report">
      {report.map((line, each) => (
        <li key={each} data-kind={line.kind}>
          {onPick && isDeed(line) ? (
            <button type="button" class="row" tabIndex={-1} aria-current={each === at} onClick={() => onPick(each)}>
              {line.text}
            </button>
          ) : (
            line.text
          )}
        </li>
      ))}
    </ol>
  );
}
